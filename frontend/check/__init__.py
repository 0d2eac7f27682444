"""Syntax to the typed tree, in which every conversion and overload is explicit."""
