"""An analyst's jobs, done in a real browser against `newsviews up`."""

import csv
import random
import re
import shutil
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect, sync_playwright

from newsviews.demo.fiction import fictional_articles
from newsviews.demo.site import serve_site

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFF_THE_NETWORK = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
PATIENCE_MILLISECONDS = 120_000
# Each aspect's share of the reviews, how often it is praised, and how people speak of it.
ASPECTS = {
    "battery": (0.5, 0.1, "The battery (life|charge|runtime) is"),
    "screen": (0.3, 0.9, "The screen (brightness|resolution|colour) is"),
    "delivery": (0.2, 0.5, "The delivery (courier|parcel|shipping) was"),
}

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")


@pytest.fixture
def page(dashboard):
    expect.set_options(timeout=PATIENCE_MILLISECONDS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFF_THE_NETWORK.split())
        page = browser.new_page()
        faults, asked = [], []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: said.type == "error" and faults.append(said.text))
        page.on("request", lambda request: asked.append(request.url))
        page.goto(dashboard)
        yield page
        browser.close()
    assert faults == []
    assert [url for url in asked if not url.startswith(dashboard)] == []


def export(page, title):
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name=title).click()
    return download.value.path()


def test_follow_a_topic_correct_its_views_and_forward_the_briefing(page, site):
    news = sorted(fictional_articles(datetime.now(UTC).date()), key=lambda one: one.published)
    site.add(news[:-3])
    page.get_by_role("link", name="Add a topic").click()
    page.get_by_label("Query").fill("ferry")
    expect(page.locator("#preview")).to_contain_text("Reads as ferry")
    page.get_by_label("A rolling period").check()
    page.get_by_label("The last", exact=True).fill("14d")
    page.get_by_label("Feeds", exact=True).fill(site.feed_url)
    page.get_by_role("button", name="Add and collect").click()
    expect(page.get_by_role("status")).to_contain_text(re.compile("Waiting|Collecting|Analysing"))
    views = page.locator(".view")
    expect(views.first).to_contain_text(re.compile(r"\d+ independent reports, \d+ outlets"))

    page.get_by_label("Since").fill("30d")
    page.get_by_label("Since").press("Enter")
    expect(page.locator(".changes .quote").first).to_be_visible()
    expect(page.locator(".changes")).to_contain_text("new view")
    page.get_by_role("link", name=re.compile("^Views")).click()

    quote = views.first.locator("blockquote").first.inner_text()
    views.first.get_by_role("link", name="In context").first.click()
    expect(page.locator("mark")).to_have_text(quote)
    assert len(page.locator(".passage").inner_text()) > len(quote)
    assert page.get_by_role("link", name="Read at").get_attribute("href").startswith(site.url)

    page.locator(".eyebrow a").last.click()
    page.get_by_text("Rename", exact=True).press("Enter")
    expect(page.get_by_label("Label")).to_be_focused()
    page.keyboard.type("Our <b>own</b> label\n")
    expect(page.locator("h1")).to_have_text("Our <b>own</b> label")
    page.get_by_role("link", name="ferry", exact=True).click()
    unwanted = views.nth(2).get_attribute("id")
    views.nth(2).locator("h3 a").click()
    page.get_by_role("button", name="Hide").click()
    page.get_by_role("link", name="Back to the views").click()

    counted = page.get_by_role("link", name=re.compile("^Articles")).locator("small")
    before = counted.inner_text()
    site.add(news[-3:])
    page.get_by_role("button", name="Refresh").click()
    expect(counted).not_to_have_text(before)
    expect(views.locator("h3").filter(has_text="Our <b>own</b> label")).to_have_count(1)
    expect(page.get_by_role("link", name="1 hidden")).to_be_visible()
    expect(page.locator(f"#{unwanted}")).to_have_count(0)

    briefing = export(page, "Briefing (HTML)").read_text(encoding="utf-8")
    assert "Our &lt;b&gt;own&lt;/b&gt; label" in briefing
    assert f'id="{unwanted}"' not in briefing


def test_a_private_feed_from_the_form_is_not_fetched_and_the_page_says_why(page):
    with serve_site([]) as unlisted:
        page.get_by_role("link", name="Add a topic").click()
        page.get_by_label("Name").fill("private")
        page.get_by_label("Feeds", exact=True).fill(unlisted.feed_url)
        page.get_by_role("button", name="Add and collect").click()
        expect(page.locator(".notice.error")).to_contain_text("NEWSVIEWS_ALLOWED_HOSTS")
    assert unlisted.requests == []


def write_reviews(path):
    """As a spreadsheet program saves them in much of Europe."""
    chance = random.Random(1)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        rows = csv.writer(file, delimiter=";")
        rows.writerow(["Order", "Text", "Planted", "Pleased"])
        for aspect, (share, praised, wording) in ASPECTS.items():
            for number in range(round(2000 * share)):
                good = chance.random() < praised
                subject = re.sub(r"\((.*)\)", lambda one: chance.choice(one[1].split("|")), wording)
                verdicts = "great excellent superb wonderful" if good else "awful terrible poor bad"
                text = f"{subject} {chance.choice(verdicts.split())}."
                rows.writerow([f"{aspect}-{number}", text, aspect, good])


def test_upload_reviews_see_praise_and_complaints_and_download_the_rows(page, tmp_path):
    write_reviews(tmp_path / "Laptop reviews.csv")
    page.get_by_role("link", name="Upload a file").click()
    page.get_by_label("File", exact=True).set_input_files(tmp_path / "Laptop reviews.csv")
    page.get_by_label("These are reviews").check()
    page.get_by_role("button", name="Upload and analyse").click()
    expect(page.get_by_text("2,000 reviews")).to_be_visible()

    def percentages(aspect):
        row = page.locator(".aspects tbody tr").filter(has_text=aspect).first
        return [int(number) for number in re.findall(r"(\d+)%", row.inner_text())]

    share, praise, complaints = percentages("battery")
    assert share > 0
    assert complaints > praise
    _, praise, complaints = percentages("screen")
    assert praise > complaints
    expect(page.locator(".view .side.negative").first).to_contain_text("Complaints")
    expect(page.locator(".view .side.positive").first).to_contain_text("Praise")

    with export(page, "Row-to-view table").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len({row["Order"] for row in rows}) == 2000
    placed = [row for row in rows if row["Planted"] in row["view"].lower()]
    assert len(placed) > 1500
    assert all((row["tone"] == "positive") == (row["Pleased"] == "True") for row in placed)
