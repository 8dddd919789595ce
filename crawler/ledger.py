"""One collector's findings. A lead counts as seen only once its outcome is stored, and a kept
article enters the inbox in that same transaction."""

import time
from collections import Counter
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from crawler.crawl import Crawl
from crawler.judging import Verdict
from pipeline.records.article import Article
from pipeline.records.coverage import CrawlProgress, Outcome
from pipeline.urls import content_id
from store import inbox, outcomes
from store.crawl_state import save_progress, topic_scope
from store.outcomes import Finding, Lead

# A feed can list a page just before it exists, so even HTTP 404 is tried in a few runs.
MAX_LASTING_FAILURES = 3
# How long the fate of what is neither listed any more nor inside the window can be looked up.
MEMORY_SECONDS = 7 * 86_400
# Keeps each transaction short, and lets the inbox push back between them.
_BATCH = 500

UNREAD: tuple[Outcome, ...] = ("pending", "failed", "blocked")


class Ledger:
    def __init__(self, crawl: Crawl, collector_key: str) -> None:
        self._crawl = crawl
        self._key = collector_key
        self._scope = topic_scope(crawl.topic)
        self.findings = outcomes.load_findings(crawl.redis, crawl.topic.name, collector_key)
        self._counts = Counter(finding.outcome for finding in self.findings.values())
        self._kept_before = {
            finding.text_digest: finding
            for finding in self.findings.values()
            if finding.outcome == "kept"
        }
        self.kept_in_this_run = 0

    def is_settled(self, lead: Lead) -> bool:
        """Whether looking at it again could change nothing."""
        finding = self.findings.get(lead.key)
        if finding is None or lead.updated > finding.lead.updated:
            return False
        if finding.outcome == "kept":
            return True
        if finding.scope != self._scope:
            return False
        if finding.outcome == "out_of_window":
            # A rolling window may have come to it since.
            return not self._is_in_window(finding)
        return finding.outcome not in UNREAD or finding.lasting_failures >= MAX_LASTING_FAILURES

    def unfinished(self) -> list[Lead]:
        """Pages that earlier runs left, or judged by another query or window."""
        leads = (finding.lead for finding in self.findings.values())
        return [lead for lead in leads if lead.has_page and not self.is_settled(lead)]

    def kept_before(self, article: Article) -> Finding | None:
        """The page, kept by an earlier run, with this very outlet, date and text."""
        return self._kept_before.get(_text_digest(article))

    def record(self, verdicts: Sequence[Verdict]) -> None:
        for start in range(0, len(verdicts), _BATCH):
            self._record_batch(verdicts[start : start + _BATCH])

    def forget(self, keys: Collection[str]) -> None:
        for key in keys:
            self._counts[self.findings.pop(key).outcome] -= 1
        outcomes.forget_findings(self._crawl.redis, self._crawl.topic.name, self._key, keys)
        self._record_batch([])

    def expired(self) -> set[str]:
        """Those that no longer bear on the receipt, unless the collector still lists them."""
        oldest = self._crawl.now.timestamp() - MEMORY_SECONDS
        return {
            key
            for key, finding in self.findings.items()
            if (finding.scope != self._scope and finding.outcome != "kept")
            or (finding.time < oldest and not self._still_matters(finding))
        }

    def _record_batch(self, verdicts: Sequence[Verdict]) -> None:
        redis, name = self._crawl.redis, self._crawl.topic.name
        kept = [each.article for each in verdicts if each.outcome == "kept" and each.article]
        if kept:
            inbox.wait_for_room(redis, name)
        findings = [self._note(verdict) for verdict in verdicts]
        counts = self._counts
        progress = CrawlProgress(
            found=counts.total(), pending=counts["pending"], kept=counts["kept"]
        )
        with redis.pipeline() as transaction:
            for article in kept:
                inbox.push(transaction, name, article)
            outcomes.save_findings(transaction, name, self._key, findings)
            save_progress(transaction, name, self._key, progress)
            transaction.execute()
        self.kept_in_this_run += len(kept)
        self._crawl.on_kept(kept)

    def _note(self, verdict: Verdict) -> Finding:
        lead, outcome, reason, article, lasting = verdict
        if outcome not in UNREAD:
            lead = replace(lead, article=None)
        earlier = self.findings.get(lead.key)
        if earlier and earlier.outcome == "kept" and outcome != "kept":
            # The topic has the article, whatever has become of its page.
            finding = earlier if outcome in UNREAD and not lasting else replace(earlier, lead=lead)
        else:
            finding = Finding(
                lead=lead,
                outcome=outcome,
                reason=reason,
                scope=self._scope,
                time=_time_of(outcome, earlier),
                article_id=article.id if article else None,
                published=article.published if article else lead.published,
                date_origin=article.date_origin if article else lead.date_origin,
                supplied=bool(article and article.supplied),
                text_digest=_text_digest(article) if article and lead.has_page else "",
                lasting_failures=lasting + (earlier.lasting_failures if earlier else 0),
            )
        if earlier:
            self._counts[earlier.outcome] -= 1
        self._counts[finding.outcome] += 1
        self.findings[lead.key] = finding
        return finding

    def _is_in_window(self, finding: Finding) -> bool:
        return bool(finding.published) and not finding.date_fault(
            self._crawl.topic, self._crawl.now
        )

    def _still_matters(self, finding: Finding) -> bool:
        timeless = finding.outcome == "kept" and (finding.supplied or not finding.published)
        return timeless or finding.outcome == "pending" or self._is_in_window(finding)


def _text_digest(article: Article) -> str:
    return content_id(article.source or "", article.published or "", article.text)


def _time_of(outcome: Outcome, earlier: Finding | None) -> float:
    """The first failure's time stands, so that a page that never mends expires."""
    still_unread = earlier and earlier.outcome in UNREAD and outcome in UNREAD
    return earlier.time if earlier and still_unread else time.time()
