"""The Scrapy project, page extraction and file readers."""
