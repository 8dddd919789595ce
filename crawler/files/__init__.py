"""Articles from the files that people have. Nothing here imports Scrapy or Redis."""

from crawler.files.contents import FileContents, Remark
from crawler.files.read import read_articles, read_files, read_upload

__all__ = ["FileContents", "Remark", "read_articles", "read_files", "read_upload"]
