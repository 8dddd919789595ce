"""What one fetch may cost. The time limit is the setting `fetch_seconds`."""

MEGABYTE = 1024 * 1024

# Sizes hold after decompression. The heaviest news pages are about 3 MB.
PAGE_BYTES = 10 * MEGABYTE
# Feeds, search results and sitemaps. The sitemap protocol itself allows this much.
LISTING_BYTES = 50 * MEGABYTE
# RFC 9309 lets a crawler ignore what follows the first 500 KiB.
ROBOTS_BYTES = 500 * 1024
# A link through a tracker and a shortener to a page that has moved takes five or six.
MAX_REDIRECTS = 10

CONCURRENT_DOWNLOADS = 32
# A browser opens six.
DOWNLOADS_PER_HOST = 4
