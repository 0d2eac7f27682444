"""Macros: their definitions, the predefined ones, and their expansion."""
