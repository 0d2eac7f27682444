"""Searches host code for launches, and for the values that it surely has there."""
