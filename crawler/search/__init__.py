"""What the collectors that ask a search service have in common."""
