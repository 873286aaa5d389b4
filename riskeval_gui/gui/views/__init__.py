"""One view for each kind of block in a document."""
