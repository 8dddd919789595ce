"""Pages that the operator named: an article each, or reviews that go on over several pages."""

import asyncio
from collections.abc import Iterable

from msgspec.structs import replace

from crawler.collection import Collection
from crawler.judging import Verdict, awaiting
from pipeline.urls import article_id, public_url
from store.outcomes import Lead
from store.page_cache import Page

# At the usual ten to twenty a page, a few thousand reviews of one thing.
MAX_REVIEW_PAGES = 200


async def collect_named_pages(run: Collection, urls: Iterable[str]) -> None:
    leads = {lead.key: lead for lead in (Lead(key=article_id(url), url=url) for url in urls)}
    run.listed |= leads.keys()
    # What was no article last time may be a product that has its first review by now.
    due = [
        lead
        for lead in leads.values()
        if not run.ledger.is_settled(lead) or run.ledger.findings[lead.key].article_id is None
    ]
    run.record([awaiting(lead) for lead in due])
    await asyncio.gather(*(_visit(run, lead) for lead in due))
    run.state.covered = True


async def _visit(run: Collection, lead: Lead) -> None:
    page = await run.fetch_page(lead, extra="reviews")
    if isinstance(page, Verdict):
        run.record([page])
    elif not page.reviews:
        run.record([run.judge_page(lead, page)])
    else:
        await _collect_reviews(run, page)
        # The receipt counts its reviews, not the page.
        if run.ledger.findings[lead.key].outcome != "kept":
            run.listed.discard(lead.key)
            run.ledger.forget([lead.key])


async def _collect_reviews(run: Collection, page: Page) -> None:
    seen: set[str] = set()
    for _ in range(MAX_REVIEW_PAGES):
        reviews = [review for review in page.reviews or () if review.id not in seen]
        seen.update(review.id for review in reviews)
        run.offer(
            Lead(key=each.id, url=page.url, has_page=False, article=replace(each, supplied=True))
            for each in reviews
        )
        # Some sites answer every page number with their last page.
        if not reviews or not (url := page.next_reviews_url):
            return
        following = await run.fetch_page(Lead(key=article_id(url), url=url), extra="reviews")
        if isinstance(following, Verdict):
            run.note_gap(f"further reviews at {public_url(url)} were not read: {following.reason}")
            return
        page = following
    run.note_gap(f"capped: only {MAX_REVIEW_PAGES} pages of {public_url(page.url)} were read")
