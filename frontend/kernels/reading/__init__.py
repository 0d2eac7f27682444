"""Reads one launch: its kernel, range, properties and attributes."""
