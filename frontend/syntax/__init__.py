"""The shape of the source, before any name is known: brackets, the outline, the grammar."""
