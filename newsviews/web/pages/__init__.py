"""The dashboard's pages, and the forms that they send."""

from newsviews.web.pages import clusters, editing, reports, site, topics, uploading, views

ROUTERS = tuple(
    module.router for module in (site, topics, editing, uploading, reports, views, clusters)
)
