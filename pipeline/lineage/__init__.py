"""The identity and history of views and clusters from one report to the next."""
