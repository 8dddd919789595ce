import pytest

from pipeline.urls import article_id, canonical_url, leads_within_site, outlet, public_url

STORY = "https://www.post.example/news/ferry"


@pytest.mark.parametrize(
    "url",
    [
        STORY + "?utm_source=x&utm_medium=y&fbclid=1#comments",
        STORY + "?ref=rss",
        STORY + "?outputType=amp",
        STORY + "?amp",
        STORY + "/amp",
        STORY + ".amp",
        STORY + ";jsessionid=A1",
        "https://www.post.example/amp/news/ferry",
        " HTTPS://ida:secret@WWW.Post.Example:443/news/ferry ",
        "https://www-post-example.cdn.ampproject.org/c/s/www.post.example/news/ferry/amp",
        "https://www.google.com/amp/s/www.post.example/news/ferry",
    ],
)
def test_tracking_and_amp_forms_have_one_canonical_url(url):
    assert canonical_url(url) == STORY


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (STORY, "http://post.example/news/ferry/"),
        (STORY, "https://amp.post.example/news/f%65rry"),
        (STORY, "https://m.post.example/news/ferry/amp/"),
        (STORY + ".html", STORY + ".amp.html"),
        (STORY + "?a=1&b=2", STORY + "?b=2&a=1"),
    ],
)
def test_spellings_of_one_address_share_an_id(one, other):
    assert article_id(one) == article_id(other)


def test_different_articles_keep_different_ids():
    endings = ["", "?id=1", "?id=2", "?pk_no=1", "?ref=1", "?source=2", "-ramp", "/amps", "#!/1"]
    urls = [STORY + ending for ending in endings]
    urls += [STORY.replace("ferry", "Ferry"), STORY.replace(".example", ".example:8080")]
    assert len(set(map(article_id, urls))) == len(urls)


@pytest.mark.parametrize(
    ("url", "expected"),
    [(STORY, "post.example"), ("http://amp.dev/x", "amp.dev"), ("http://[::1]:80/", "::1"),
     ("doi:10.1/x", None), ("http://[broken", None), ("", None)],
)  # fmt: skip
def test_the_outlet_is_the_domain(url, expected):
    assert outlet(url) == expected


@pytest.mark.parametrize("site", ["https://{}a.example:8443", "ftp://{}a.example", "http://{}a:x"])
def test_a_public_url_holds_no_secret(site):
    assert public_url(site.format("ida:p@ss@") + "/feed?key=1#2") == site.format("") + "/feed"


@pytest.mark.parametrize(
    ("link", "expected"),
    [("/other", True), ("//post.example/x", True), ("#top", False), ("?utm_id=1", False),
     ("https://wire.example/x", False), ("mailto:a@post.example", False), ("//[", False)],
)  # fmt: skip
def test_links_within_a_site(link, expected):
    assert leads_within_site(STORY, link) is expected
