"""The last resort for a site that lists nothing: following its own links, level by level."""

import asyncio

from crawler.collection import Collection
from crawler.judging import Verdict, awaiting
from pipeline.urls import article_id
from store.outcomes import Lead

# Front page, section, the section's second page, article.
MAX_DEPTH = 3
# New pages in one run. At the usual courtesy, about four minutes' worth.
MAX_NEW_PAGES = 500


class LinkWalk:
    """A page's links are stored as pending with its outcome, so an interrupted walk resumes."""

    def __init__(self, run: Collection, front_page_url: str) -> None:
        self._run = run
        self._front_page = article_id(front_page_url)
        self._room = MAX_NEW_PAGES
        self.capped = False

    async def start_from(self, links: list[str]) -> None:
        ledger = self._run.ledger
        self._run.record(self._new_pages(links, depth=1))
        for depth in range(1, MAX_DEPTH + 1):
            # Section pages are visited in every run, since that is where new links appear.
            leads = [
                finding.lead
                for finding in ledger.findings.values()
                if finding.lead.depth == depth
                and (
                    not ledger.is_settled(finding.lead)
                    or (finding.outcome == "not_article" and depth < MAX_DEPTH)
                )
            ]
            await asyncio.gather(*map(self._visit, leads))

    async def _visit(self, lead: Lead) -> None:
        page = await self._run.fetch_page(lead, extra="links" if lead.depth < MAX_DEPTH else None)
        if isinstance(page, Verdict):
            self._run.record([page])
        else:
            links = page.links or [] if lead.depth < MAX_DEPTH else []
            self._run.record(
                [*self._new_pages(links, lead.depth + 1), self._run.judge_page(lead, page)]
            )

    def _new_pages(self, links: list[str], depth: int) -> list[Verdict]:
        findings = self._run.ledger.findings
        keyed = {article_id(url): url for url in links}
        keyed.pop(self._front_page, None)
        self._run.listed |= keyed.keys() & findings.keys()
        # A sitemap may have listed a section page, whose links nobody has followed yet.
        new = [
            Lead(key=key, url=url, depth=depth)
            for key, url in keyed.items()
            if not ((finding := findings.get(key)) and (finding.lead.depth or finding.article_id))
        ]
        taken = new[: self._room]
        self._room -= len(taken)
        self.capped |= len(taken) < len(new)
        return [awaiting(lead) for lead in taken]
