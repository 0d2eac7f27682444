"""Types, named entities and the typed tree: all that lowering sees of the source."""
