"""Templates. An instance is its tokens, read again with the parameters bound."""
