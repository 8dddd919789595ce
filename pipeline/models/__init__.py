"""The only analysis code that reads files: embeddings, lexicons and WordNet."""
