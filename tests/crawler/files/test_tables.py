import gzip
from datetime import date

import pytest

from crawler.files import read_upload
from pipeline.errors import InputError
from pipeline.records.article import Article
from pipeline.records.columns import FileOptions
from tests.crawler.files.sample_files import workbook

CLEAN = """id,text,published,rating,shop
7,"Good café, “fair” at £5",2024-01-15,4.5,North
8,Slow,2024-02-03,1,South
"""
REVIEW = {"date_origin": "file", "kind": "review", "supplied": True}
EXPECTED = [
    Article(id="7", text="Good café, “fair” at £5", published="2024-01-15", rating=4.5,
            columns={"shop": "North"}, **REVIEW),
    Article(id="8", text="Slow", published="2024-02-03", rating=1,
            columns={"shop": "South"}, **REVIEW),
]  # fmt: skip
ROWS = [
    ["id", "text", "published", "rating", "shop"],
    [7, "Good café, “fair” at £5", date(2024, 1, 15), 4.5, "North"],
    [8, "Slow", date(2024, 2, 3), 1, "South"],
]
SAVED = {
    "clean": CLEAN.encode(),
    "marked UTF-8": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "gzip": gzip.compress(CLEAN.encode()),
    "title rows": f"Reviews\nExported by Ida, 2024\n\n{CLEAN},,,,\n\n".encode(),
    "fenced": f"```csv\n{CLEAN}```\n".encode(),
    "repeated header": CLEAN.replace("\n8", "\nid,text,published,rating,shop\n8").encode(),
    "closing commas": CLEAN.replace("\n", ",\n").encode(),
    "padded": CLEAN.replace(",", ", ").replace(",  ", ", ").encode(),
    "European": "sep=;\nID;Review Text;Datum;Stars (1-5);shop\n"
    "7;Good café, “fair” at £5;15.01.2024;4,5;North\n8;Slow;03.02.2024;1;South".encode(),
    "American tabs": "id\tbody\tdate\tstars\tshop\n"
    "7\tGood café, “fair” at £5\t1/15/24\t9/10\tNorth\n8\tSlow\t2/3/24\t★☆☆☆☆\tSouth".encode(),
    "serial days": CLEAN.replace("2024-01-15", "45306").replace("2024-02-03", "45325").encode(),
    "workbook": workbook(Data=ROWS),
    "workbook with a cover": workbook(About=[["Reviews"]], Data=[["Our shops"], [], *ROWS]),
}


def read(text, name="rows.csv", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return read_upload(name, data, FileOptions(**options))


@pytest.mark.parametrize("name", ["rows.csv", "rows.txt", "rows.xlsx", ""])
@pytest.mark.parametrize("form", SAVED)
def test_a_table_as_people_save_it_reads_like_a_clean_one(form, name):
    contents = read(SAVED[form], name)
    assert (contents.articles, contents.skipped) == (EXPECTED, [])


def test_text_is_not_altered():
    text = '  Two\r\nlines, ""quoted"" &amp; <b>e\u0301</b>\t'
    [article] = read(f'id,text\r\n1,"{text}"\r\n').articles
    assert article.text == text.replace('""', '"')


def test_one_column_needs_no_quotes():
    articles = read('review\nGood, cheap; fast\n"Two\nlines"\n"Best" ever\n').articles
    assert [a.text for a in articles] == ["Good, cheap; fast", "Two\nlines", '"Best" ever']


def test_bad_rows_are_reported_by_line_and_cost_no_other():
    contents = read('id,text,x\n1,"a\nb",c\n2,,c\n3,a,b,c\n4,"open\n5,fine\n6,"also, fine",c\n')
    assert [article.id for article in contents.articles] == ["1", "5", "6"]
    assert [remark.line for remark in contents.skipped] == [4, 5, 6]
    assert str(contents.skipped[0]) == "rows.csv, line 4: no text"


@pytest.mark.parametrize(
    "table",
    [
        'id,text,source\n1,"Open,A\n2,Plain,B\n3,Size 12",C\n',
        '"id","text"\n"1","Open\n"2","Plain"\n"3","Size 12"""\n',
        'id\ttext\n1\t"Open\n2\tPlain\n3\tSize 12"\n',
    ],
)
def test_an_open_quote_does_not_swallow_the_rows_up_to_the_next_one(table):
    rows = [(article.id, article.text) for article in read(table).articles]
    assert rows == [("1", '"Open'), ("2", "Plain"), ("3", 'Size 12"')]


@pytest.mark.parametrize(
    "text", ["Cost\nPaid 2,000", "Paid 2,000\nGood", "a,b\nc,d\ne", "a\nb,c\nd,e", "Hi\n2, or 3"]
)
def test_commas_on_several_lines_of_a_cell_do_not_make_rows(text):
    for table in (f'id,text\n1,"{text}"\n', f'text,rating\n"{text}",5\n'):
        assert [article.text for article in read(table).articles] == [text]


def test_a_stray_quote_between_tabs_is_text():
    articles = read('id\ttext\n1\t"Unclosed\n2\tA 12" pizza, too\n3\tPlain\n', "rows.tsv").articles
    assert [a.text for a in articles] == ['"Unclosed', 'A 12" pizza, too', "Plain"]


def test_a_sheets_rows_are_reported_by_their_number():
    contents = read(workbook(Data=[[], ["id", "text"], [1, "a"], [2, ""]]))
    assert [(remark.line, remark.reason) for remark in contents.skipped] == [(4, "no text")]


def test_other_sheets_are_named_and_can_be_chosen():
    data = workbook(May=[["text"], ["a"]], June=[["text"], ["b"]])
    assert "'June' was not read" in read(data).notes[0].reason
    assert read(data, sheet="june").articles[0].text == "b"
    with pytest.raises(InputError, match="no sheet 'July' among 'May', 'June'"):
        read(data, sheet="July")


def test_columns_can_be_named():
    [article] = read(
        "Text,What went wrong?\nx,Late\n", columns={"text": "what went wrong"}
    ).articles
    assert (article.text, article.columns) == ("Late", {"Text": "x"})


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({}, "rows.csv: no text column among 'a', 'b'.*--column"),
        ({"text": "c"}, "no column 'c' among 'a', 'b'"),
        ({"words": "a"}, "'words' is not a field"),
    ],
)
def test_missing_columns_are_named(columns, message):
    with pytest.raises(InputError, match=message):
        read("a,b\n1,2\n", columns=columns)


def test_columns_of_one_name_are_both_kept():
    [article] = read("text,tag,tag,\na,b,c,d\n").articles
    assert article.columns == {"tag": "b", "tag 2": "c", "column 4": "d"}


@pytest.mark.parametrize("others", ["", "b,13/02/2024\nc,02/13/2024\n"])
def test_a_date_that_could_be_either_is_not_guessed(others):
    text = f"text,date\na,01/02/2024\n{others}"
    with pytest.raises(InputError, match=r"line 2: '01/02/2024' .*--date-order"):
        read(text)
    assert read(text, date_order="dmy").articles[0].published == "2024-02-01"
    assert read(text, date_order="mdy").articles[0].published == "2024-01-02"


def test_an_unreadable_value_is_noted_and_kept():
    contents = read("text,date,rating\na,last spring,superb\nb,N/A,3\n")
    assert [(article.published, article.rating) for article in contents.articles] == [
        (None, None),
        (None, 3),
    ]
    assert contents.articles[0].columns == {"date": "last spring", "rating": "superb"}
    assert [remark.line for remark in contents.notes] == [2, 2]


@pytest.mark.parametrize("cells", ["score\na,1520", "score\na,0.87", "rating\na,", "rating\na,PG"])
def test_what_is_no_rating_makes_no_review(cells):
    [article] = read(f"text,{cells}").articles
    assert (article.kind, article.rating, len(article.columns)) == ("news", None, 1)


def test_the_outlet_is_the_urls_domain_by_default():
    articles = read("text,link,outlet\na,https://www.a.example/1,\nb,,Post\nc,,\n").articles
    assert [article.source for article in articles] == ["a.example", "Post", None]


def test_an_encoding_is_noted_when_guessed_and_can_be_named():
    data = "text\nZażółć gęślą\n".encode("cp1250")
    assert "--encoding" in read(data).notes[0].reason
    assert read(data, encoding="cp1250").articles[0].text == "Zażółć gęślą"
    with pytest.raises(InputError, match="not valid utf-8"):
        read(data, encoding="utf-8")
    with pytest.raises(InputError, match="not an encoding"):
        read(data, encoding="klingon")
