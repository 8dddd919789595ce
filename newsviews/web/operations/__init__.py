"""What pages and the API both do, where the store does not already do it in one call."""
