"""How variables and objects get their first value."""
