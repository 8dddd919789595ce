"""A small news site on loopback, and invented articles to fill it."""
