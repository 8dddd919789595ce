"""Scrapy's settings. Its defaults trust every URL; these trust none."""

from crawler.network.limits import CONCURRENT_DOWNLOADS, PAGE_BYTES

BOT_NAME = "newsviews"
SPIDER_MODULES = ["crawler.spiders"]

DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = {"data": None, "file": None, "ftp": None, "s3": None}
# Holds after decompression too.
DOWNLOAD_MAXSIZE = PAGE_BYTES
DOWNLOAD_WARNSIZE = 0
# A proxy would hide the real address from the private-address guard.
HTTPPROXY_ENABLED = False
# Both would listen on a port and run code sent to it.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False
# One topic's visit must not change the page that another is given from the shared cache.
COOKIES_ENABLED = False

# crawler.network.fetcher does these for each hop, with pauses shared between workers.
ROBOTSTXT_OBEY = False
REDIRECT_ENABLED = False
METAREFRESH_ENABLED = False
RETRY_ENABLED = False
# It also bounds the downloads in flight, and with them the memory.
CONCURRENT_REQUESTS = CONCURRENT_REQUESTS_PER_DOMAIN = CONCURRENT_DOWNLOADS
RESPONSE_MAX_ACTIVE_SIZE = 0

# At DEBUG, Scrapy prints whole URLs, which may hold keys.
LOG_LEVEL = "INFO"
FEED_EXPORT_ENCODING = "utf-8"
