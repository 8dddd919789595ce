"""What the way a corpus uses its words reveals about them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from pipeline.arrays import BoolArray, FloatArray, IntArray, offsets_of, owners
from pipeline.models.lexicon import leanings, rated_words
from pipeline.text.corpus import Corpus
from pipeline.text.words import terms_of
from pipeline.views.grammar import Grammar, grammar_of
from pipeline.views.vectors import count_articles

# Leanings between these go from a word that names something to one that only judges it.
VERDICT_LEANINGS = (0.15, 0.35)
# On the lexicon's scale, where "good" has 1.9.
STRONG_RATING = 1.5
# A term in this share of the articles, of their titles or of their sentences is as good as
# searched for. In fewer articles than this, it may be a fact that all report.
SUBJECT_BODY_SHARE = 0.9
SUBJECT_TITLE_SHARE = 0.6
SUBJECT_SENTENCE_SHARE = 0.3
SUBJECT_ARTICLES = 8
# Texts of fewer sentences, with no headline or outlet, are taken for reviews or comments.
REPORT_SENTENCES = 9
# Answers and arguments average fewer sentences than this.
ANSWER_SENTENCES = 2
# The length of the embedding of an ordinary concrete noun.
VIVID_LENGTH = 14


@dataclass(frozen=True)
class Wording:
    """Arrays have one entry a form unless they say otherwise."""

    corpus: Corpus

    @property
    def grammar(self) -> Grammar:
        return grammar_of(self.corpus.language)

    @property
    def plain(self) -> IntArray:
        """A number that forms share when they differ only in case."""
        return self.corpus.vocabulary.plain

    def among(self, words: str) -> BoolArray:
        return self.corpus.vocabulary.among(words)

    def by_form(self, of_terms: np.ndarray) -> np.ndarray:
        """Each form's entry in an array of terms. Stop words and punctuation get zero."""
        of_forms: np.ndarray = np.pad(of_terms, (0, 1))[self.corpus.vocabulary.form_terms]
        return of_forms

    @cached_property
    def capitalised(self) -> BoolArray:
        return np.array([form[0].isupper() for form in self.corpus.vocabulary.forms], np.bool_)

    @cached_property
    def numeric(self) -> BoolArray:
        return np.array([form[0].isdigit() for form in self.corpus.vocabulary.forms], np.bool_)

    @cached_property
    def uses(self) -> IntArray:
        return np.bincount(self.corpus.sentences.ids, minlength=len(self.plain))

    @cached_property
    def names(self) -> BoolArray:
        """Words that are mostly capitalised inside a sentence. In German that is every noun."""
        content = self.corpus.vocabulary.form_terms >= 0
        named: BoolArray = (self._capitals > 0) & content & (self.corpus.language != "de")
        return named

    @cached_property
    def _capitals(self) -> FloatArray:
        """How much more often a word has a capital than not, where it follows another."""
        tokens, vocabulary = self.corpus.sentences, self.corpus.vocabulary
        after_words = tokens.ids[1:][vocabulary.is_word[tokens.ids[:-1]]]
        inner = np.bincount(after_words, minlength=len(self.plain))
        balance = np.bincount(self.plain, np.where(self.capitalised, inner, -inner))
        return balance.astype(np.float32)[self.plain]

    @cached_property
    def are_reports(self) -> bool:
        """Whether the articles are reports rather than reviews, comments or answers."""
        articles = self.corpus.articles
        unrated = [each for each in articles if each.kind != "review" and each.rating is None]
        headlined = 2 * sum(bool(each.title and each.source) for each in unrated) > len(articles)
        long = len(self.corpus.sentences) >= REPORT_SENTENCES * len(articles)
        return 2 * len(unrated) > len(articles) and (headlined or long)

    @cached_property
    def make_points(self) -> bool:
        """Whether the texts raise issues, not aspects: reports, or answers to one question."""
        terse = len(self.corpus.sentences) < ANSWER_SENTENCES * len(self.corpus.articles)
        unrated = all(article.rating is None for article in self.corpus.articles)
        return self.are_reports or bool(terse and unrated and self.subject.any())

    @cached_property
    def spread(self) -> IntArray:
        """For each term, how many articles use it."""
        counts = self.corpus.sentences.counts
        articles = self.corpus.sentence_articles[owners(counts.indptr)]
        return count_articles(counts.indices, articles, counts.shape[1])

    @cached_property
    def subject(self) -> BoolArray:
        """For each term, whether it names the whole topic.

        The query is not asked, so that a topic and a file of its articles give the same views.
        """
        size = len(self.corpus.articles)
        titles = np.bincount(self.corpus.titles.counts.indices, minlength=len(self.spread))
        sentences = self.corpus.sentences.counts
        usual = (
            (self.spread >= SUBJECT_BODY_SHARE * size)
            | (titles >= SUBJECT_TITLE_SHARE * size)
            | (
                np.bincount(sentences.indices, minlength=len(titles))
                >= SUBJECT_SENTENCE_SHARE * sentences.shape[0]
            )
        )
        subject: BoolArray = usual & (size >= SUBJECT_ARTICLES)
        return subject

    @cached_property
    def token_shares(self) -> FloatArray:
        """For each token, its share of a mention. The words of a long name or title share one."""
        tokens = self.corpus.sentences
        capital = (self.capitalised & (tokens.vocabulary.form_terms >= 0)).take(tokens.ids)
        bridge = self.among("of for and . -").take(tokens.ids) & np.roll(capital, 1)
        runs = np.cumsum(~(capital | bridge), dtype=np.int32) + tokens.rows
        lengths = np.bincount(runs[capital], minlength=runs.max(initial=0) + 1).astype(np.float32)
        return 1 / np.where(capital, lengths[runs], 1)

    @cached_property
    def mentions(self) -> csr_array:
        """Sentences by terms, each entry at most 1."""
        tokens = self.corpus.sentences
        terms = tokens.vocabulary.form_terms[tokens.ids]
        content = terms >= 0
        offsets = offsets_of(np.bincount(tokens.rows[content], minlength=len(tokens)))
        entries = self.token_shares[content], terms[content], offsets
        mentions = csr_array(entries, tokens.counts.shape)
        mentions.sum_duplicates()
        return mentions.minimum(1)

    @cached_property
    def term_forms(self) -> IntArray:
        """For each term, its commonest form, in lower case if it is ever written so."""
        vocabulary = self.corpus.vocabulary
        order = np.lexsort((self.uses, ~self.capitalised))
        order = order[vocabulary.form_terms[order] >= 0][::-1]
        _, best = np.unique(vocabulary.form_terms[order], return_index=True)
        return order[best]

    @cached_property
    def verdicts(self) -> FloatArray:
        """For each term, from 0 to 1, how far it is a mere verdict such as "great" or "awful"."""
        if self.corpus.language != "en":
            return np.zeros(len(self.term_forms))
        leaning = np.abs(leanings(self.corpus.form_vectors))[self.term_forms]
        return np.interp(leaning, VERDICT_LEANINGS, (0, 1))

    @cached_property
    def takes_sides(self) -> FloatArray:
        """As `verdicts`, for each form. A strongly rated word is one too, unless it is a noun."""
        verdicts = self.by_form(self.verdicts)
        if self.corpus.language != "en":
            return verdicts
        rated, forms = rated_words(), self.corpus.vocabulary.forms
        strong = [abs(rated.get(form.lower(), 0)) >= STRONG_RATING for form in forms]
        if self.are_reports:
            # In the news, a "death" or a "defeat" is what happened.
            verdicts = verdicts * (1 - self.nouns)
        return np.where(strong, np.maximum(1 - self.nouns, verdicts), verdicts)

    @cached_property
    def asides(self) -> BoolArray:
        """For each term, whether it only tells when, how many or that someone spoke."""
        listed = set(terms_of(self.grammar.asides.split(), self.corpus.language))
        return np.array([term in listed for term in self.corpus.vocabulary.terms], np.bool_)

    @cached_property
    def lengths(self) -> FloatArray:
        """For each term, the length of its embedding against that of an ordinary noun."""
        vectors = self.corpus.form_vectors
        lengths: FloatArray = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[self.term_forms]
        return lengths / VIVID_LENGTH

    @cached_property
    def vividness(self) -> FloatArray:
        """For each term, up to 1. Light words such as "bit" or "told" have short embeddings."""
        vividness: FloatArray = np.minimum(self.lengths, 1)
        return vividness

    @cached_property
    def nouns(self) -> FloatArray:
        """From 0 to 1, how sure it is that the word is a noun, by the company that it keeps."""
        if self.corpus.language == "de":
            return np.where(self.capitalised & (self._capitals > 0), 1.0, 0.1)
        ids, size = self.corpus.sentences.ids, len(self.plain)
        content = (self.corpus.vocabulary.form_terms >= 0).take(ids)
        determiner = self.among(self.grammar.determiners).take(ids)
        opener = determiner | self.among("of de").take(ids)
        # The last token before each run of content words.
        before = np.maximum.accumulate(np.where(content, 0, np.arange(len(ids), dtype=np.int32)))
        closes = ~np.roll(content | determiner | self.among("-").take(ids), -1)
        as_noun = opener[before] & closes | np.roll(self.among(self.grammar.copulas).take(ids), -1)
        as_verb = np.roll(self.among(self.grammar.verb_cues).take(ids), 1) | np.roll(determiner, -1)
        noun = np.bincount(self.plain[ids[as_noun]], minlength=size)
        verb = np.bincount(self.plain[ids[as_verb]], minlength=size)
        uses = np.bincount(self.plain, self.uses, size)
        endings = tuple(self.grammar.verb_endings.split())
        inflected = np.array([form.endswith(endings) for form in self.corpus.vocabulary.forms])
        # An unseen word is a toss-up. One that is often used and never as a noun is an adjective.
        sureness = ((noun + 0.5) / (noun + verb + 0.1 * uses + 1))[self.plain]
        nouns: FloatArray = np.where(inflected, sureness**2 / 2, sureness)
        return nouns
