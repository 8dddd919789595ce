"""The default method: sentences from across the articles, grouped by the issue they address."""
