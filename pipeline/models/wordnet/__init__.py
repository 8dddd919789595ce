"""WordNet 3.0's nouns and verbs (Princeton University), for the paper's method alone."""
