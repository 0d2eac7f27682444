"""Turns Python values into the bytes of a kernel's parameters."""
