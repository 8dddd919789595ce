"""The Redis account for dashboards: it reads the public keys and can do nothing else."""

from redis import Redis, ResponseError

from pipeline.errors import ServiceError
from store.keys import PUBLIC

READER = "newsviews-reader"

# Named one by one. `@read` would include KEYS and SCAN, which list private keys whatever the
# pattern allows, and `@connection` has commands that end other clients' connections.
_COMMANDS = (
    *("get", "mget", "getrange", "strlen", "exists", "type", "ttl"),
    *("smembers", "sismember", "scard", "sscan"),
    *("hget", "hmget", "hgetall", "hkeys", "hvals", "hlen", "hexists"),
    *("xrange", "xrevrange", "xread", "xlen", "xinfo|stream"),
    *("multi", "exec", "discard", "watch", "unwatch"),
    *("ping", "echo", "select", "client|setname"),
)


def grant_reader(redis: Redis, password: str) -> None:
    """A server forgets its accounts when it restarts, so this is safe to repeat."""
    rules = ("reset", "resetchannels", "on", f">{password}", f"~{PUBLIC}*")
    allowed = (f"+{command}" for command in _COMMANDS)
    try:
        redis.execute_command("ACL SETUSER", READER, *rules, *allowed)
    except ResponseError as error:
        # The server's reply may repeat the password.
        raise ServiceError(
            f"Redis refused to create the account {READER}: it needs the right to run ACL SETUSER"
        ) from error
