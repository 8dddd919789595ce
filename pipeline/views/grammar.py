"""The few closed word classes that labels and quotes need. Other languages do without them."""

from typing import NamedTuple


class Grammar(NamedTuple):
    """Each field is plain words with spaces between them."""

    # What follows one of these is a noun phrase.
    determiners: str = ""
    # And so is what comes before one of these.
    copulas: str = ""
    # These may join the words of a label.
    links: str = ""
    # What follows one of these is a verb or a predicate.
    verb_cues: str = ""
    # Words of time, number and attribution, which any issue may use and which name none.
    asides: str = ""
    # Words that end so are seldom nouns.
    verb_endings: str = ""
    # At the start of a sentence, these lean on the sentence before.
    connectives: str = ""
    # These stand for someone or something that was named earlier.
    pronouns: str = ""
    # Anywhere in a sentence, these tend to point outside it.
    pointers: str = ""
    # These put the writer, or someone quoted, in the sentence.
    speakers: str = ""


_GRAMMARS = {
    "en": Grammar(
        determiners="the a an its their his her our my your every any no",
        copulas="is are was were has",
        links="of in on for to from with against at over about by and the a",
        verb_cues="""to will would can could should may might must not don't doesn't didn't won't
            can't i we you he she they it who which also never is are was were be been very so""",
        asides="""monday tuesday wednesday thursday friday saturday sunday january february april
            june july august september october november december today yesterday tomorrow day week
            month year last next two three four five six seven eight nine ten hundreds
            thousands million billion percent official spokesman spokeswoman
            never always overall bit lot according told tell asked added announced reported""",
        verb_endings="ed ly",
        connectives="""and but or so yet still also however instead meanwhile then thus therefore
            moreover furthermore nevertheless nonetheless plus because which that that's this these
            those such both another other others neither nor it it's its here here's there's again
            otherwise besides indeed likewise similarly additionally finally second third yes
            remember now well""",
        pronouns="he she they him her them his their he's she's they're he'd they've they'll",
        pointers="this these those latter also too however though either another",
        speakers="i i'm i've we we're we've you you're my our your me",
    ),
    "de": Grammar(
        determiners="der die das den dem des ein eine einen einem einer eines",
        links="der des die den dem von vom für gegen in im mit an am auf zu zum zur bei über und",
        verb_cues="zu ich wir er es man nicht sehr",
        asides="""montag dienstag mittwoch donnerstag freitag samstag sonntag januar jänner
            februar märz april mai juni juli august september oktober november dezember heute uhr
            tag woche monat jahr jährige vergangenen zwei drei vier hunderte tausende millionen
            milliarden prozent euro laut erklärt berichtet betont heißt""",
        connectives="""und aber doch denn auch außerdem zudem dabei damit dafür dazu daher deshalb
            dennoch allerdings jedoch dies diese dieser dieses so dann danach dort davon darin""",
        pronouns="er sie ihm ihn ihnen seine seiner seinen seinem ihre ihrer ihren",
        pointers="dies diese dieser dieses dabei dazu ebenfalls jedoch",
        speakers="ich wir mich mir uns unser unsere mein meine",
    ),
    "fr": Grammar(
        determiners="le la les un une des du son sa ses leur leurs ce cette ces",
        copulas="est sont était",
        links="de du des à au aux en pour contre sur dans et le la les",
        verb_cues="je nous vous il elle ils elles on qui ne se a ont est sont été très",
        asides="""lundi mardi mercredi jeudi vendredi samedi dimanche janvier février mars avril
            mai juin juillet août septembre octobre novembre décembre hier jour semaine mois an ans
            année dernier deux trois quatre milliers millions milliards euros
            selon déclaré indiqué""",
        verb_endings="ait aient ront",
        connectives="""et mais ou donc or car ainsi cependant pourtant toutefois puis ensuite aussi
            cela ce cette ces celui celle c'est""",
        pronouns="il elle ils elles lui eux",
        pointers="cela ceux celui celle également cependant toutefois",
        speakers="je j'ai nous vous mon ma mes notre nos",
    ),
    "es": Grammar(
        determiners="el la los las un una unos unas su sus del al este esta",
        copulas="es son está están fue",
        links="de del a al en para por con contra sobre y el la los las",
        verb_cues="yo se no que ha han es son fue está están muy",
        asides="""lunes martes miércoles jueves viernes sábado domingo enero febrero marzo abril
            mayo junio julio agosto septiembre octubre noviembre diciembre ayer hoy día semana mes
            año pasado dos tres cuatro miles millones ciento euros según dijo afirmó""",
        verb_endings="mente ó aron ando iendo",
        connectives="""y pero además también así entonces aunque asimismo luego esto eso este esta
            estos estas ese esa""",
        pronouns="él ella ellos ellas",
        pointers="esto eso ese esa esos esas también tampoco",
        speakers="yo nosotros mi mis nuestro nuestra me nos",
    ),
}


def grammar_of(language: str) -> Grammar:
    return _GRAMMARS.get(language, Grammar())
