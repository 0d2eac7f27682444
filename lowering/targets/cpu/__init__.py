"""Binds a lowered kernel to the host: a scheduler for its ids and barriers, libm for its math."""
