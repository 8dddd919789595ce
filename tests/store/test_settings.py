import pytest

from pipeline.errors import InputError
from store.settings import Settings, read_settings


def test_settings_survive_the_journey_to_a_child_process():
    settings = Settings(home="/data", lease_seconds=2.5, allowed_hosts=("a:1", "b:2"))
    assert read_settings(settings.as_environment()) == settings


def test_an_empty_list_differs_from_none():
    assert read_settings({}).default_feeds is None
    assert read_settings({"NEWSVIEWS_DEFAULT_FEEDS": ""}).default_feeds == ()


def test_a_wrong_value_names_its_variable():
    with pytest.raises(InputError, match="NEWSVIEWS_LEASE_SECONDS"):
        read_settings({"NEWSVIEWS_LEASE_SECONDS": "soon"})
