"""A report from the articles alone."""

from collections.abc import Sequence
from functools import partial

from pipeline.analysis.findings import Brief, Findings, FoundViews, article_tones
from pipeline.arrays import BoolArray
from pipeline.clean import usable_sentences
from pipeline.clusters.find import find_clusters
from pipeline.parallel import meanwhile, process_count
from pipeline.records.article import Article, publication_order
from pipeline.text.corpus import Corpus, build_corpus
from pipeline.tone import Tones, score_tones
from pipeline.views.mine import mine_views


def build(brief: Brief, reference: Sequence[Article]) -> Findings:
    folding, language = brief.folding, brief.language
    processes = process_count(sum(len(article.text) for article in folding.originals))
    corpus = build_corpus(folding.originals, language, processes)
    usable = usable_sentences(corpus)
    tones = score_tones(corpus)
    references = reference_corpus(reference, language)
    cluster = partial(find_clusters, corpus, usable, tones, folding, brief.method, references)
    with meanwhile(cluster, fork=processes > 1) as clusters:
        views = find_views(corpus, usable, tones, brief)
        return Findings(article_tones(corpus, tones), views, clusters())


def find_views(corpus: Corpus, usable: BoolArray, tones: Tones, brief: Brief) -> FoundViews:
    material = corpus, usable, tones, brief.folding, brief.query_words, brief.method
    if brief.method.name == "paper":
        # It brings NLTK, which takes longer to import than a default report takes to make.
        from pipeline.paper.mine import mine_paper_views

        return FoundViews(*mine_paper_views(*material))
    mined = mine_views(*material)
    return FoundViews(mined.views, mined.outliers, model=mined.model)


def reference_corpus(reference: Sequence[Article], language: str) -> Corpus | None:
    return build_corpus(sorted(reference, key=publication_order), language) if reference else None
