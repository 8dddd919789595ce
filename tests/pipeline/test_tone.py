import pytest

from pipeline.records.article import Article
from pipeline.text.corpus import build_corpus
from pipeline.tone import score_tones, tone_name

MINUTES = (
    "The council met on Tuesday in the town hall. Members heard a report on the bus timetable. "
    "The clerk said that the next meeting is in March. The library opens at nine on weekdays. "
    "Two members supported a motion on the route. The minutes run to twelve pages. "
)


def tones_of(*texts, language="en", **fields):
    articles = [Article(id=str(number), text=text, **fields) for number, text in enumerate(texts)]
    return score_tones(build_corpus(articles, language))


def article_tones(*texts, **options):
    return [tone_name(tone) for tone in tones_of(*texts, **options).articles]


@pytest.mark.parametrize(
    ("text", "tone"),
    [
        ("The room was clean and the staff were friendly.", "positive"),
        ("The room was not clean.", "negative"),
        ("The staff weren’t at all helpful.", "negative"),
        ("The food was not bad.", "positive"),
        ("We had no problems.", "positive"),
        ("I never had any trouble with it.", "positive"),
        ("It does not charge.", "negative"),
        ("No lift, wonderful view.", "positive"),
        ("It is not only pretty, it is reliable.", "positive"),
        ("The view was great but the bed was bad.", "negative"),
        ("The bed was bad but the view was great.", "positive"),
        ("Although the view was great, the bed was bad.", "negative"),
        ("The cake was too sweet.", "negative"),
        ("AMAZING!", "positive"),
        ("A nurse tested positive for the virus, officials said.", "negative"),
        ("The ministry said that floods killed 40 people and destroyed a bridge.", "negative"),
        ("The chain said that Best Buy will open a branch on Hope Street in May.", "neutral"),
        ("The minister said that the report will not come out on Monday.", "neutral"),
    ],
)
def test_tone_of_one_sentence(text, tone):
    tones = tones_of(text)
    assert [tone_name(tones.sentences[0]), tone_name(tones.articles[0])] == [tone, tone]


def test_negation_and_contrast_stay_in_their_sentence():
    tones = tones_of("Lovely pool\nWe did not\nLovely pool\nBut why\nLovely pool")
    assert tones.sentences[::2].tolist() == [1, 1, 1]
    assert len(set(tones.strength[::2].tolist())) == 1


def test_strength_follows_the_wording():
    mild, strong = tones_of("The soup was okay.", "The soup was absolutely wonderful.").strength
    assert 0 < mild < strong <= 1


def test_length_alone_gives_no_tone():
    assert article_tones(MINUTES, MINUTES * 10, MINUTES * 300) == ["neutral"] * 3


def test_a_long_article_can_have_a_tone():
    disaster = "Officials said the terrible fire killed six people and injured many more. "
    assert article_tones((MINUTES + disaster * 3) * 30) == ["negative"]


def test_other_languages_are_neutral_alone_and_among_english():
    german = "Das war die beste Reise, und die Kinder fanden es herrlich."
    french = "Le pain est très bon et nous avons aimé la salle."
    english = "This was the best trip of my life."
    assert article_tones(german, "Die Bar war top.", language="de") == ["neutral"] * 2
    assert article_tones(german, french, english) == ["neutral", "neutral", "positive"]
    assert article_tones(german, english, language="de") == ["neutral", "positive"]
    assert not tones_of(german, language="de").strength.any()


def test_tone_does_not_depend_on_the_other_articles():
    texts = ["It is not", "good value for money", MINUTES, "too", "sweet and lovely"]
    assert article_tones(*texts) == [article_tones(text)[0] for text in texts]


def test_empty_input():
    assert article_tones() == []
    assert article_tones("", "Great!", " ", "...") == ["neutral", "positive", "neutral", "neutral"]
