"""Decides each `#if`, and notes where the real build may decide otherwise."""
