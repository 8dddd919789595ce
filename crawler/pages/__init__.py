"""Web pages and feeds as values. Nothing here fetches, or imports Scrapy or Redis."""
