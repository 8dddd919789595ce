"""From articles to sentences, tokens and vectors, computed once for every later step."""
