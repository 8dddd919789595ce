import pytest

from newsviews.wording import days_name, percent, row_name


@pytest.mark.parametrize(
    ("since", "until", "words"),
    [
        ("2014-10-03", "2014-10-03", "3 Oct 2014"),
        ("2014-10-03", "2014-10-09", "3 to 9 Oct 2014"),
        ("2014-09-03", "2014-10-03", "3 Sep to 3 Oct 2014"),
        ("2013-10-03", "2014-10-03", "3 Oct 2013 to 3 Oct 2014"),
        ("2014-10-03T09:30:00Z", None, "from 3 Oct 2014"),
        (None, None, ""),
    ],
)
def test_days_are_named_without_repeats(since, until, words):
    assert days_name(since, until) == words


def test_a_small_share_is_not_called_nothing():
    assert [percent(share) for share in (0, 0.001, 0.256)] == ["0%", "<1%", "26%"]


def test_only_an_id_that_was_made_for_a_row_is_shortened():
    assert row_name("989cfae1f90e7b76") == "row 989cfa"
    assert row_name("1234567890123456") == "row 1234567890123456"
