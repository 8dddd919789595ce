"""Everything that the pages show or change, as JSON."""

from newsviews.web.api import clusters, system, topics, views

ROUTERS = (topics.api, views.api, clusters.api, system.api)
