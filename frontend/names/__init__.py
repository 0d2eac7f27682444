"""What names mean: scopes, lookup, and the types that declarations spell."""
