"""The only code that knows a Redis key, with the settings and the embedded server."""
