"""From Python values to the bytes of a kernel's parameters."""
