"""The health of the installation."""

from newsviews.web.api.routing import JsonRouter
from newsviews.web.parameters import Client
from store.status import SystemStatus, system_status
from workers.curation import replay_quarantined

api = JsonRouter("Health")


@api.json("GET", "/health")
def health(redis: Client) -> SystemStatus:
    """Queues, workers, sources, memory and quarantine."""
    return system_status(redis)


@api.json("POST", "/topics/{name}/replay", status=202)
def replay(redis: Client, name: str, article: str | None = None) -> list[str]:
    """Try a quarantined article again, or with none named, all of the topic's."""
    return replay_quarantined(redis, name, [article] if article else [])
