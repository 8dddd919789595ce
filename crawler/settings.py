"""Scrapy's settings. Its defaults trust every URL; these trust none."""

from crawler.network.limits import CONCURRENT_DOWNLOADS, PAGE_BYTES

BOT_NAME = "newsviews"
SPIDER_MODULES = ["crawler.spiders"]

DOWNLOAD_VERIFY_CERTIFICATES = True
DOWNLOAD_HANDLERS = {"data": None, "file": None, "ftp": None, "s3": None}
# Holds after decompression too.
DOWNLOAD_MAXSIZE = PAGE_BYTES
DOWNLOAD_WARNSIZE = 0
# Both would listen on a port and run code sent to it.
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

# Left out on purpose:
# - robots.txt, retries and redirects, which crawler.network.fetcher does for each hop, with
#   pauses that all workers share;
# - proxies, which would hide the real address from the private-address guard;
# - cookies, so that one topic's visit cannot change the page that the cache gives another.
DOWNLOADER_MIDDLEWARES_BASE = {
    "scrapy.downloadermiddlewares.uriuserinfo.UriUserInfoMiddleware": 200,
    "scrapy.downloadermiddlewares.httpauth.HttpAuthMiddleware": 300,
    "scrapy.downloadermiddlewares.downloadtimeout.DownloadTimeoutMiddleware": 350,
    "scrapy.downloadermiddlewares.defaultheaders.DefaultHeadersMiddleware": 400,
    "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": 590,
    "scrapy.downloadermiddlewares.stats.DownloaderStats": 850,
}
# Spiders await their requests and yield none, which leaves these nothing to do.
SPIDER_MIDDLEWARES_BASE: dict[str, int] = {}
# crawler.network bounds the downloads in flight, and with them the memory.
CONCURRENT_REQUESTS = CONCURRENT_REQUESTS_PER_DOMAIN = CONCURRENT_DOWNLOADS
RESPONSE_MAX_ACTIVE_SIZE = 0

# At DEBUG, Scrapy prints whole URLs, which may hold keys.
LOG_LEVEL = "INFO"
FEED_EXPORT_ENCODING = "utf-8"
# As `-o` has always done. Scrapy warns until a project says which it wants.
FEED_MODE = "append"
