"""Functions: their signatures, definitions and statements."""
