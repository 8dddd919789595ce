import gzip
import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from crawler.network.addresses import host_of, is_public
from crawler.network.limits import MAX_REDIRECTS, PAGE_BYTES
from store.coverage import explain_url
from tests.crawler.conftest import counts
from tests.crawler.stand_in import Answer, StandIn, Story, rss

STORY = Story("a")


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.1", "127.9.9.9", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1"),
        *("169.254.1.1", "100.64.0.1", "198.18.0.1", "224.0.0.1", "240.0.0.1", "255.255.255.255"),
        *("::1", "::", "fe80::1%eth0", "fc00::1", "fec0::1", "ff02::1", "2001:db8::1"),
        *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::1", "2001::1"),
    ],
)
def test_addresses_that_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize(
    "address", ["93.184.216.34", "172.32.0.1", "2606:4700::1", "64:ff9b::93.184.216.34"]
)
def test_public_addresses(address):
    assert is_public(address)


def test_a_host_includes_its_port():
    assert host_of("https://ann:pw@Example.org/a") == "example.org:443"
    assert host_of("http://[::1]:81/") == "[::1]:81"


def test_links_and_redirects_to_another_private_host_are_refused(crawler, site, other_site):
    other_site.publish([STORY])
    site.publish([Story("own")])
    by_name = other_site.item(STORY).replace("127.0.0.1", "localhost")
    items = [other_site.item(STORY), by_name, site.item(Story("moved")), site.item(Story("own"))]
    site.routes["/feed"] = rss(items)
    site.routes[Story("moved").path] = Answer("", 302, {"Location": other_site.url + STORY.path})
    topic = crawler.topic("feed", f"{site.url}/feed")

    assert counts(crawler.run(topic)) == {"blocked": 3, "analysed": 1}
    assert not other_site.requests

    crawler.configure(allowed_hosts=(other_site.host,))
    assert counts(crawler.run(topic)) == {"blocked": 1, "analysed": 2, "folded": 1}


@pytest.mark.parametrize("kind", ["feed", "url", "site", "opml", "urls"])
def test_what_the_operator_did_not_type_gets_no_exception_nor_the_cache(
    crawler, site, tmp_path, kind
):
    feed, page = site.publish_feed([STORY]), site.url + STORY.path
    assert crawler.run(crawler.topic("feed", feed, name="typed")).analysed == 1
    site.requests.clear()
    (tmp_path / "opml").write_text(f'<opml><outline xmlUrl="{feed}"/></opml>')
    (tmp_path / "urls").write_text(page)
    target = {"feed": feed, "url": page, "site": site.url}.get(kind, tmp_path / kind)

    receipt = crawler.run(crawler.topic(kind, target, trusted=kind in ("opml", "urls")))

    assert (receipt.analysed, receipt.covered, site.requests) == (0, False, [])
    assert f"{site.host} is a private address" in receipt.error


def test_each_limit_costs_one_page_and_is_named(crawler, site, tmp_path):
    (tmp_path / "page.html").write_text(STORY.html())
    too_big = b" " * (PAGE_BYTES + 1)
    answers = {
        "larger than 10 MB": Answer(too_big),
        "is larger than 10": Answer(gzip.compress(too_big, 1), 200, {"Content-Encoding": "gzip"}),
        "not be decompressed": Answer("plain", 200, {"Content-Encoding": "gzip"}),
        f"more than {MAX_REDIRECTS} times": Answer("", 301, {"Location": "?again"}),
        "other than http": Answer("", 301, {"Location": (tmp_path / "page.html").as_uri()}),
    }
    stories = {reason: Story(str(number)) for number, reason in enumerate(answers)}
    topic = crawler.topic("feed", site.publish_feed([STORY, *stories.values()]))
    site.routes |= {stories[reason].path: answer for reason, answer in answers.items()}

    assert counts(crawler.run(topic)) == {"analysed": 1, "failed": 4, "blocked": 1}
    for reason, story in stories.items():
        assert reason in explain_url(crawler.redis, site.url + story.path)[0].reason


def test_a_certificate_that_nobody_vouches_for_is_refused(crawler, tmp_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=127.0.0.1")
    day = timedelta(days=1)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    (tmp_path / "site.pem").write_bytes(certificate.public_bytes(pem) + secret)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "site.pem")
    site = StandIn(tls)
    try:
        receipt = crawler.run(crawler.topic("feed", site.publish_feed([STORY])))
    finally:
        site.close()
    assert receipt.error == f"the certificate of {site.host} could not be verified"
    assert not site.requests
