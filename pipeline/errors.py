"""Failures that a person can act on. Their message is one line that names the cause."""


class NewsviewsError(Exception):
    """Shown to the user as it stands, with no traceback."""


class InputError(NewsviewsError):
    """Bad usage or input."""


class NotFoundError(InputError):
    """The named topic, view, story or article does not exist."""


class ServiceError(NewsviewsError):
    """Redis, a model download or every collector failed."""
