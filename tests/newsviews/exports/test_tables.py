import csv
import io

from msgspec.structs import replace

from newsviews.exports import export


def table(report, articles, format):
    return list(csv.DictReader(io.StringIO("".join(export(report, articles, format)))))


def test_views_table_lists_the_visible_views(report):
    first, second = table(report, [], "views-csv")
    assert (first["rank"], first["label"], first["outlets"]) == ("1", "rising fares", "61")
    assert first["quote"] == "Fares rise again."
    assert second["label"].startswith("'=crew")


def test_rows_table_has_a_row_for_each_article_and_view(report, articles):
    rows = table(report, articles, "rows-csv")
    assert [(row["id"], row["view_id"]) for row in rows] == [
        ("a", "v1"),
        ("a", "v2"),
        ("b", "v1"),
        ("copy", "v1"),
        ("alone", ""),
    ]
    assert [row["tone"] for row in rows[:2]] == ["negative", "positive"]
    assert rows[0]["sentences"] == "Fares rise again."
    assert (rows[3]["copy_of"], rows[3]["sentences"]) == ("b", "Fares will double.")


def test_a_reviews_rows_carry_its_text(report, articles):
    rows = table(replace(report, reviews=True), articles, "rows-csv")
    assert (rows[2]["text"], rows[0]["change"]) == ("Fares will double.", "-5.5")


def test_the_users_columns_are_kept_and_formulas_are_not_run(report, articles):
    for format in ("articles-csv", "rows-csv"):
        row = table(report, articles, format)[0]
        assert (row["branch"], row["change"], row["tone (original)"]) == ("'=1+1", "-5.5", "curt")
    assert table(report, articles, "articles-csv")[3]["text"] == "'@SUM(A1) Nothing much."
