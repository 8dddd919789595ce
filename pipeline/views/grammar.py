"""The few closed word classes that labels and quotes need. Other languages do without them."""

from typing import NamedTuple


class Grammar(NamedTuple):
    """Each field is plain words with spaces between them."""

    # What follows one of these is a noun phrase.
    determiners: str = ""
    # These may join the words of a label.
    links: str = ""
    # What follows one of these is a verb or a predicate.
    verb_cues: str = ""
    # At the start of a sentence, these lean on the sentence before.
    connectives: str = ""
    # These stand for someone or something that was named earlier.
    pronouns: str = ""
    # These put the writer, or someone quoted, in the sentence.
    speakers: str = ""


_GRAMMARS = {
    "en": Grammar(
        determiners="the a an its their his her our my your every any no",
        links="of in on for to from with against at over about by and the a",
        verb_cues="""to will would can could should may might must not don't doesn't didn't won't
            can't i we you he she they it who which also never is are was were be been very so""",
        connectives="""and but or so yet still also however instead meanwhile then thus therefore
            moreover furthermore nevertheless nonetheless plus because which that that's this these
            those such both another other others neither nor it it's its here here's there's again
            otherwise besides indeed likewise similarly additionally finally second third yes""",
        pronouns="he she they him her them his their he's she's they're he'd they've they'll",
        speakers="i i'm i've we we're we've you you're my our your me",
    ),
    "de": Grammar(
        determiners="der die das den dem des ein eine einen einem einer eines",
        links="der des die den dem von vom für gegen in im mit an am auf zu zum zur bei über und",
        verb_cues="zu ich wir er es man nicht sehr",
        connectives="""und aber doch denn auch außerdem zudem dabei damit dafür dazu daher deshalb
            dennoch allerdings jedoch dies diese dieser dieses so dann danach dort davon darin""",
        pronouns="er sie ihm ihn ihnen seine seiner seinen seinem ihre ihrer ihren",
        speakers="ich wir mich mir uns unser unsere mein meine",
    ),
    "fr": Grammar(
        determiners="le la les un une des du son sa ses leur leurs ce cette ces",
        links="de du des à au aux en pour contre sur dans et le la les",
        verb_cues="je nous vous il elle ils elles on qui ne se a ont est sont été très",
        connectives="""et mais ou donc or car ainsi cependant pourtant toutefois puis ensuite aussi
            cela ce cette ces celui celle c'est""",
        pronouns="il elle ils elles lui eux",
        speakers="je j'ai nous vous mon ma mes notre nos",
    ),
    "es": Grammar(
        determiners="el la los las un una unos unas su sus del al este esta",
        links="de del a al en para por con contra sobre y el la los las",
        verb_cues="yo se no que ha han es son fue está están muy",
        connectives="""y pero además también así entonces aunque asimismo luego esto eso este esta
            estos estas ese esa""",
        pronouns="él ella ellos ellas",
        speakers="yo nosotros mi mis nuestro nuestra me nos",
    ),
}


def grammar_of(language: str) -> Grammar:
    return _GRAMMARS.get(language, Grammar())
