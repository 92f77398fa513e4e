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
