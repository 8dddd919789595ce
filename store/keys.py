"""How keys are named. Each of a topic's keys starts with one of its two prefixes, so purging and
backing up a topic need no list of them."""

NAMESPACE = "newsviews:"
# Documented for dashboards, and all that the read-only account can see.
PUBLIC = NAMESPACE + "v1:"
PRIVATE = NAMESPACE + "private:"
# Claims of running processes. They mean nothing to another server, so backups leave them out.
LIVE = NAMESPACE + "live:"

TOPIC_NAMES = PUBLIC + "topics"
EVENTS = PUBLIC + "events"
# Topics that may have work waiting, so that the scheduler need not look at the others.
BUSY_TOPICS = PRIVATE + "busy"


def topic_key(name: str, *parts: str) -> str:
    """A private key of one topic."""
    return ":".join((f"{PRIVATE}topic", name, *parts))


def public_topic_key(name: str, *parts: str) -> str:
    return ":".join((f"{PUBLIC}topic", name, *parts))


def topic_of(key: str) -> str | None:
    """The topic that a key belongs to, if it belongs to one."""
    for prefix in (topic_key(""), public_topic_key("")):
        if key.startswith(prefix):
            return key.removeprefix(prefix).partition(":")[0]
    return None
