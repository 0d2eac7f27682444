"""Implicit conversions, and the overload resolution that ranks them."""
