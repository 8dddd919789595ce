"""Each article's tone in the report, beside VADER's."""

from collections.abc import Sequence

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from benchmarks.corpora import as_articles, read_rows
from benchmarks.measure import print_table
from pipeline.analysis import analyze

# The threshold that VADER's authors recommend.
_VADER_NEUTRAL = 0.05


def macro_f1(gold: Sequence[str], found: Sequence[str]) -> float:
    """Over the classes in the gold."""
    right = [label for label, guess in zip(gold, found, strict=True) if label == guess]
    labels = set(gold)
    scores = (2 * right.count(label) / (gold.count(label) + found.count(label)) for label in labels)
    return sum(scores) / len(labels)


def vader_tones(texts: Sequence[str]) -> list[str]:
    analyzer = SentimentIntensityAnalyzer()
    scores = (analyzer.polarity_scores(text)["compound"] for text in texts)
    return [
        "neutral" if abs(score) < _VADER_NEUTRAL else "positive" if score > 0 else "negative"
        for score in scores
    ]


def main() -> None:
    table = []
    for name in ("tone/reviews", "tone/news"):
        rows = read_rows(name)
        gold = [row["label"] for row in rows]
        tones = {listed.id: listed.tone for listed in analyze(as_articles(rows)).report.articles}
        ours = macro_f1(gold, [tones[row["id"]] for row in rows])
        vader = macro_f1(gold, vader_tones([row["text"] for row in rows]))
        table.append((name, len(rows), ours, vader, ours - vader))
    print_table("Tone, macro F1", ("Set", "Rows", "newsviews", "VADER", "Gain"), table)


if __name__ == "__main__":
    main()
