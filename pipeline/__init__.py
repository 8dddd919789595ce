"""Records, the query language and all text analysis: values in, values out."""
