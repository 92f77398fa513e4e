import csv

import pytest
from cli import error, lines, run, write

ENGLISH = ["It rains.", "Contents", "<informal> I'll come."]
JAPANESE = ["雨です。", "目次", "参ります。"]
TAGGED = ["<polite> It rains.", "Contents", "<formal> I'll come."]


def test_tsv_keeps_further_columns():
    rows = [f"{en}\t{ja}\tid" for en, ja in zip(ENGLISH, JAPANESE, strict=True)]
    expected = [f"{en}\t{ja}\tid" for en, ja in zip(TAGGED, JAPANESE, strict=True)]
    assert lines("tag", stdin=rows) == expected


def test_two_files_in_and_out(tmp_path):
    sides = write(tmp_path / "in.en", ENGLISH), write(tmp_path / "in.ja", JAPANESE)
    run("tag", *sides, "-o", tmp_path / "out.en", tmp_path / "out.ja")
    assert (tmp_path / "out.en").read_text().splitlines() == TAGGED
    assert (tmp_path / "out.ja").read_text().splitlines() == JAPANESE


def test_a_bad_corpus_writes_nothing(tmp_path):
    english, japanese = write(tmp_path / "in.en", ENGLISH), write(tmp_path / "in.ja", JAPANESE[:2])
    message = error("tag", english, japanese, "-o", tmp_path / "out.tsv")
    assert "has 3 lines" in message and "has 2" in message
    assert ":2: the line has no tab" in error("tag", "-o", tmp_path / "out.tsv", stdin="a\tだ\nb\n")
    assert "English column" in error("tag", stdin="雨です。\tIt rains.\n")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.en", "in.ja"]


SHEET = [('He said "go".', "行けと言った。"), ("I will go, too.", "私も行きます。")]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_spreadsheet_gives_the_clean_result(tmp_path, quoting):
    with (tmp_path / "a.tsv").open("w", newline="") as file:
        csv.writer(file, delimiter="\t", quoting=quoting).writerows(
            [("English", "Japanese"), *SHEET]
        )
    assert lines("tag", tmp_path / "a.tsv") == lines("tag", stdin=map("\t".join, SHEET))


def test_a_quotation_keeps_its_marks():
    assert lines("tag", stdin=['"Go."\t「行け。」']) == ['<informal> "Go."\t「行け。」']


def test_wrong_columns_are_refused():
    english = "The committee will publish its report in the spring."
    assert "no words" in error("tag", stdin=f"1\t{english}\t行く。\n" * 20)
    assert "English, not Japanese" in error("tag", stdin=f"a\t{english}\t行く。\n" * 20)


def test_no_input_is_overwritten(tmp_path):
    sides = [write(tmp_path / "a.en", ["Go."]), write(tmp_path / "a.ja", ["行け。"])]
    assert "needs that file" in error("tag", *sides, "-o", sides[1])
    assert "needs that file" in error(
        "train", "classifier", sides[1], "--label-with", "grammar", "-o", sides[1]
    )
    assert ".gz" in error("tag", *sides, "-o", tmp_path / "b.tsv.gz")
    run("tag", *sides, "-o", *sides)
    assert [side.read_text() for side in sides] == ["<informal> Go.\n", "行け。\n"]
