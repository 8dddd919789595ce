"""A report from the previous model and the articles that are new since."""

from pipeline.analysis.findings import Brief, Findings, FoundViews, article_tones
from pipeline.clean import usable_sentences
from pipeline.clusters.extend import extend_clusters
from pipeline.model import Model
from pipeline.text.corpus import build_corpus
from pipeline.tone import score_tones
from pipeline.views.extend import extend_views

# Updates drift from what a build would find, so one is made when this share has come or gone.
_MOST_CHANGED = 0.2


def can_update(previous: Model, brief: Brief) -> bool:
    asked_before = previous.method, previous.query, previous.language
    return (
        previous.views is not None
        and previous.clusters is not None
        and asked_before == (brief.method, brief.query, brief.language)
        and _changes(previous, brief) < _MOST_CHANGED * len(brief.folding.originals)
    )


def update(previous: Model, brief: Brief) -> Findings:
    assert previous.views is not None and previous.clusters is not None
    folding, method = brief.folding, brief.method
    new = [article for article in folding.originals if article.id not in previous.tones]
    corpus = build_corpus(new, brief.language)
    usable = usable_sentences(corpus)
    tones = score_tones(corpus)
    mined = extend_views(previous.views, new, folding, brief.language, brief.query_words)
    known = previous.tones | article_tones(corpus, tones)
    return Findings(
        {article.id: known[article.id] for article in folding.originals},
        FoundViews(mined.views, mined.outliers, model=mined.model),
        extend_clusters(previous.clusters, corpus, usable, folding, method),
        changes=_changes(previous, brief),
    )


def _changes(previous: Model, brief: Brief) -> int:
    originals = {article.id for article in brief.folding.originals}
    return previous.changes + len(originals ^ previous.tones.keys())
