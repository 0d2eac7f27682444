"""Builds the kernel of a launch: its entry, its parameters and all that it reaches."""
