"""One run of one collector. Its spider offers leads; this takes each of them to an outcome."""

import asyncio
from collections.abc import Iterable

from msgspec.structs import replace
from redis import RedisError

from crawler.crawl import Crawl
from crawler.judging import Verdict, awaiting, failure_verdict, is_far_outside, judge
from crawler.ledger import Ledger
from crawler.network.web import Web
from crawler.reach import as_gap, moment_of, window_span
from crawler.reading import Extra
from pipeline.records.coverage import Gap
from pipeline.records.topic import Collector
from store.crawl_state import (
    CollectorState,
    Reach,
    Span,
    collector_key,
    load_state,
    save_state,
    topic_scope,
)
from store.outcomes import Lead
from store.page_cache import Page


class Collection:
    def __init__(self, crawl: Crawl, web: Web, collector: Collector) -> None:
        self.topic, self.settings, self.now = crawl.topic, crawl.settings, crawl.now
        self.redis = crawl.redis
        self.web = web
        self.collector = collector
        self.days = self.topic.days(self.now)
        self.window = window_span(self.days, self.now)
        self.ledger = Ledger(crawl, collector_key(collector))
        self.state = self._opening_state()
        # Leads that have come up in this run, by key.
        self.listed: set[str] = set()
        self._tasks: list[asyncio.Task[None]] = []

    def offer(self, leads: Iterable[Lead]) -> None:
        """Returns once they are stored, if only as pending. Pages are fetched meanwhile."""
        verdicts = []
        for lead in leads:
            if lead.key not in self.listed:
                self.listed.add(lead.key)
                if not self.ledger.is_settled(lead):
                    verdicts.append(self._first_verdict(lead))
        pending = [verdict.lead for verdict in verdicts if verdict.outcome == "pending"]
        fetches = [(lead, self._corrected_after(lead)) for lead in pending]
        self.ledger.record(verdicts)
        self._tasks += (asyncio.create_task(self._follow(*fetch)) for fetch in fetches)

    def record(self, verdicts: list[Verdict]) -> None:
        """For outcomes that the spider has reached by itself."""
        self.listed.update(verdict.lead.key for verdict in verdicts)
        self.ledger.record(verdicts)

    async def fetch_page(
        self, lead: Lead, *, newer_than: float = 0, extra: Extra | None = None
    ) -> Page | Verdict:
        """The verdict, where the page could not be had."""
        assert lead.url is not None
        try:
            return await self.web.page(lead.url, newer_than=newer_than, extra=extra)
        except RedisError:
            raise
        except Exception as error:  # One bad page never stops a run.
            return failure_verdict(lead, error)

    def judge_page(self, lead: Lead, page: Page) -> Verdict:
        if page.article is None:
            return Verdict(lead, "not_article", page.reason)
        named = self.collector.kind in ("url", "urls")
        article = replace(page.article, title=page.article.title or lead.title, supplied=named)
        return judge(self.topic, lead, article, self.now)

    async def drain(self) -> None:
        """Waits for every page offered so far."""
        await asyncio.gather(*self._tasks)

    def note_gap(self, reason: str, span: Span | None = None) -> None:
        """Without a span, the gap belongs to no days in particular."""
        undated = Gap(since=None, until=None, reason=reason)
        self.state.gaps.append(as_gap(span, self.topic.timezone, reason) if span else undated)

    def save_state(self) -> None:
        save_state(self.redis, self.topic.name, collector_key(self.collector), self.state)

    def _opening_state(self) -> CollectorState:
        scope = topic_scope(self.topic)
        earlier = load_state(self.redis, self.topic.name, collector_key(self.collector))
        return CollectorState(
            scope=scope,
            reach=earlier.reach if earlier and earlier.scope == scope else Reach(),
            last_success=earlier.last_success if earlier else None,
            failures=earlier.failures if earlier else 0,
        )

    def _first_verdict(self, lead: Lead) -> Verdict:
        if not lead.has_page and lead.article:
            return judge(self.topic, lead, lead.article, self.now)
        if is_far_outside(lead, self.days):
            return Verdict(lead, "out_of_window", "it is listed with a date outside the window")
        return awaiting(lead)

    def _corrected_after(self, lead: Lead) -> float:
        """A cached page from before this time predates the publisher's correction."""
        earlier = self.ledger.findings.get(lead.key)
        if earlier and lead.updated > earlier.lead.updated:
            return earlier.time
        updated = moment_of(lead.updated) if lead.updated else None
        return updated.timestamp() if updated and updated < self.now else 0

    async def _follow(self, lead: Lead, newer_than: float) -> None:
        page = await self.fetch_page(lead, newer_than=newer_than)
        verdict = page if isinstance(page, Verdict) else self.judge_page(lead, page)
        if lead.article and verdict.article is None and verdict.outcome != "pending":
            verdict = judge(self.topic, lead, lead.article, self.now)
        self.ledger.record([self._under_earlier_address(verdict)])

    def _under_earlier_address(self, verdict: Verdict) -> Verdict:
        """Editing a headline often changes the URL in a feed. It is still the same article."""
        if not (verdict.article and (verdict.lead.date_origin or "").startswith("feed")):
            return verdict
        earlier = self.ledger.kept_before(verdict.article)
        if earlier is None or earlier.lead.key in self.listed or earlier.article_id is None:
            return verdict
        return verdict._replace(article=replace(verdict.article, id=earlier.article_id))
