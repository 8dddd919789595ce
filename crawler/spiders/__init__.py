"""One spider for each kind of collector. Each offers what it finds to a `Collection`."""
