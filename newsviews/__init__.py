"""What people touch: command line, exports, web pages, HTTP API and demo."""
