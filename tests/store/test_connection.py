import pytest
from msgspec.structs import replace

from pipeline.errors import InputError, ServiceError
from store.connection import FORMAT_KEY, FORMAT_VERSION, open_store
from store.settings import Settings
from tests.waiting import free_port


def refusal(settings, kind=ServiceError):
    with pytest.raises(kind) as raised, open_store(settings):
        pass
    return str(raised.value)


def test_an_unreachable_server_is_named_without_its_password():
    address = f"127.0.0.1:{free_port()}"
    message = refusal(Settings(redis_url=f"redis://:hunter2@{address}/0"))
    assert message.startswith(f"Redis at {address} cannot be reached")
    assert "hunter2" not in message


def test_a_wrong_password_is_told_from_an_outage(settings):
    wrong = replace(settings, redis_url=settings.redis_url.replace("//:", "//:x"))
    assert "refused the user name or password" in refusal(wrong)


@pytest.mark.parametrize("url", ["localhost:6379", "redis://:hunter2@host:port"])
def test_a_malformed_url_is_bad_input(url):
    assert "hunter2" not in refusal(Settings(redis_url=url), InputError)


def test_data_is_stamped_and_another_format_is_refused(settings, redis):
    with open_store(settings):
        assert int(redis.get(FORMAT_KEY)) == FORMAT_VERSION
    redis.incr(FORMAT_KEY)
    assert f"format {FORMAT_VERSION + 1}" in refusal(settings)


def test_a_server_that_evicts_or_does_not_persist_is_named(tmp_path):
    with open_store(Settings(home=str(tmp_path))) as store:
        assert store.warnings == []
        store.redis.config_set("maxmemory-policy", "allkeys-lru")
        store.redis.config_set("appendonly", "no")
        with open_store(store.settings) as careless:
            evicts, forgets = careless.warnings
    assert "allkeys-lru" in evicts
    assert "appendonly" in forgets
