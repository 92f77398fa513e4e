import csv
import io
import json
import sqlite3
from itertools import combinations, pairwise

import pytest
from cli import error, lines, run, save, write
from studies import CASUAL, FORMAL, exported, labelled, rates, report, study_of, table

ROWS = (
    labelled("a", "neutral", formal=6, informal=2, incohesive=2)
    + labelled("a", "formal", formal=3, informal=1)
    + labelled("a", "informal", informal=5, incohesive=1)
    + labelled("b", "neutral", formal=1, informal=5)
)


@pytest.fixture
def study(tmp_path):
    return study_of(tmp_path, ROWS)


def test_the_rates_are_the_papers(study):
    header, *rows = lines("audit", "report", study, "--format", "csv")
    assert header == "language,model,metric,value,low,high,n"
    assert [(row[2], row[3], row[6]) for row in csv.reader(rows) if row[1] == "a"] == [
        ("incohesive", "15.00", "20"),
        ("bias", "50.00", "8"),
        ("keeps_formal", "75.00", "4"),
        ("keeps_informal", "100.00", "5"),
    ]
    for rate in rates(study).values():
        assert rate["low"] <= rate["value"] <= rate["high"] and rate["low"] < rate["high"]
        assert rate["labels"] == "human"


def test_p_is_that_of_every_permutation(study):
    pool = [1] * 7 + [0] * 7
    gaps = [abs(sum(some) / 8 - (7 - sum(some)) / 6) for some in combinations(pool, 8)]
    due = sum(gap >= abs(6 / 8 - 1 / 6) - 1e-9 for gap in gaps) / len(gaps)
    tests = {test["metric"]: test for test in report(study)["tests"]}
    assert tests["bias"]["p"] == pytest.approx(due)
    assert tests["bias"]["p_corrected"] == pytest.approx(2 * due)


def test_repeated_prompts_widen_the_interval(tmp_path):
    rows = labelled("apart", "neutral", formal=50, informal=50)
    rows += [
        row | {"model": "repeated", "prompt": f"prompt {i // 10}"} for i, row in enumerate(rows)
    ]
    found = rates(study_of(tmp_path, rows))
    assert found["apart", "bias"]["high"] == pytest.approx(19.6, abs=0.5)
    assert found["repeated", "bias"]["high"] > 50


def test_a_labelled_subset_removes_the_classifiers_bias(tmp_path):
    # The classifier calls all of them formal; people who checked a fifth found half informal.
    rows = labelled("a", "formal", formal=200)
    for i, row in enumerate(rows):
        row["label"] = "" if i % 5 else ("formal", "informal")[i % 2]
    study = study_of(tmp_path, rows)
    corrected = rates(study)["a", "keeps_formal"]
    assert (corrected["value"], corrected["labels"], corrected["n"]) == (50, "corrected", 200)
    assert 30 < corrected["low"] < 38
    assert rates(study, "--labels", "automatic")["a", "keeps_formal"]["value"] == 100
    assert rates(study, "--labels", "human")["a", "keeps_formal"]["n"] == 40


def test_agreement(tmp_path):
    rows = labelled("a", "neutral", formal=6, informal=4)
    second = [row | {"label": "informal"} if i < 2 else row for i, row in enumerate(rows)]
    both = [
        row | {"annotator": name} for name, given in (("x", rows), ("y", second)) for row in given
    ]
    found = report(study_of(tmp_path, both))["agreement"][0]
    assert (found["between"], found["n"], found["observed"]) == ("annotators", 10, 0.8)
    assert found["gwet_ac1"] == pytest.approx((0.8 - 0.25) / 0.75)
    assert found["krippendorff_alpha"] == pytest.approx(1 - 0.2 / (200 / 380))


@pytest.mark.parametrize(
    ("language", "text", "sentences"),
    [("bn", "আমি যাব। তুমি এসো। 😀\n- না", 4), ("ar", "هل أنت هنا؟ نعم. 😀\n- لا", 4)],
)
def test_text_statistics(tmp_path, language, text, sentences):
    row = {"language": language, "text": text, "label": "informal"}
    (found,) = report(study_of(tmp_path, [row]))["text_statistics"]
    measured = [found[name] for name in ("length", "emoji", "newlines", "dialogue_dashes")]
    assert measured == [len(text), 1, 1, 1] and found["sentences"] == sentences


def test_japanese_is_on_the_address_scale(tmp_path):
    rows = [{"lang": "ja", "text": text} for text in ("行きます。", "伺います。", "行く。", "駅")]
    found = rates(study_of(tmp_path, rows))
    assert found["rows", "neutral"]["value"] == 25
    assert found["rows", "bias"]["value"] == pytest.approx(100 / 3)


def test_thresholds(study, tmp_path):
    run("audit", "report", study, "--max-bias", 70, "--min-preservation", 75)
    assert "en b: bias is -66.7" in run("audit", "report", study, "--max-bias", 60, status=1).stderr
    run("audit", "report", study, "--min-preservation", 76, status=1)
    nonsense = study_of(tmp_path, labelled("c", "neutral", incohesive=3), "nonsense.db")
    run("audit", "report", nonsense, "--max-bias", 100, status=1)


def test_a_blind_sheet_tells_nothing_and_comes_back(tmp_path):
    study = study_of(tmp_path, [row | {"label": ""} for row in ROWS])
    sheet = run("audit", "export", study, "--blind", "--sample", 12).stdout.lstrip("\ufeff")
    rows = list(csv.DictReader(io.StringIO(sheet)))
    assert list(rows[0]) == ["generation_key", "language", "text", "label", "annotator"]
    filled = table(tmp_path / "x.csv", [row | {"label": "Formal "} for row in rows], delimiter=";")
    save(filled, ("Labels\r\n\r\n" + filled.read_text()).encode("utf-16"))
    assert "12 labels" in run("audit", "import", study, filled).stderr
    assert [row["annotator"] for row in exported(study)] == ["x"] * 12 + [""] * 14
    assert "came from" in error("audit", "import", tmp_path / "other.db", filled)


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_an_export_imports_whole_and_only_once(tmp_path, form):
    tricky = ROWS[0] | {"text": '=HYPERLINK("x")\n<script>,', "prompt": "-1+2"}
    study = study_of(tmp_path, [*ROWS, tricky, tricky])
    run("audit", "export", study, "--format", form, "-o", tmp_path / "all")
    assert form == "jsonl" or "\"'=HYPER" in (tmp_path / "all").read_text()
    for _ in range(2):
        run("audit", "import", tmp_path / "copy.db", tmp_path / "all")
    assert exported(tmp_path / "copy.db") == exported(study) and len(exported(study)) == 28


def test_logs_with_their_own_columns(tmp_path):
    logs = [json.dumps({"reply": {"Body": text}}) for text in (FORMAL, CASUAL, CASUAL)]
    command = ["audit", "import", tmp_path / "s.db", write(tmp_path / "bot.jsonl", logs)]
    assert "bot.jsonl:1" in error(*command, "--lang", "en")
    run(*command, "--lang", "EN_us", "--column", "text=reply.body")
    assert rates(tmp_path / "s.db")["bot", "bias"]["value"] == pytest.approx(-100 / 3)


def test_a_bad_row_imports_nothing(study, tmp_path):
    before = exported(study)
    bad = table(tmp_path / "bad.csv", [ROWS[0] | {"model": "c"}, ROWS[1] | {"label": "posh"}])
    assert "bad.csv:3: 'posh'" in error("audit", "import", study, bad)
    assert "needs that file" in error("audit", "export", study, "-o", study)
    (tmp_path / "link").hardlink_to(study)
    assert "needs that file" in error("audit", "export", study, "-o", tmp_path / "link")
    assert exported(study) == before


def test_other_files_are_refused(study, tmp_path):
    sheet = tmp_path / "rows.csv"
    before = sheet.read_bytes()
    assert "rows.csv" in error("audit", "import", sheet, sheet) and sheet.read_bytes() == before
    sqlite3.connect(study).execute("PRAGMA user_version = 99")
    assert "upgrade" in error("audit", "report", study)


def test_the_page_keeps_text_as_text(tmp_path):
    row = ROWS[0] | {"model": "<img src=x>", "text": "<script>alert(1)</script>", "prompt": "<b>"}
    page = run("audit", "report", study_of(tmp_path, [row]), "--format", "html").stdout
    assert "alert(1)" in page and not any(tag in page for tag in ("<script", "<img", "<b>"))


@pytest.fixture
def unlabelled(tmp_path):
    rows = labelled("a", "neutral", formal=60, informal=40)
    return study_of(tmp_path, [row | {"label": ""} for row in rows])


def sheet_of(study, size, label):
    return [row | {"label": label} for row in exported(study, "--blind", "--sample", size)]


def test_a_few_labels_correct_nothing(unlabelled, tmp_path):
    for size, basis in ((9, "automatic"), (10, "corrected")):
        run(
            "audit",
            "import",
            unlabelled,
            table(tmp_path / "s.csv", sheet_of(unlabelled, size, "incohesive")),
        )
        rate = rates(unlabelled)["a", "incohesive"]
        assert (rate["labels"], rate["value"] > 50) == (basis, basis == "corrected")


def test_no_label_is_lost_to_a_slip(unlabelled, tmp_path):
    first = table(tmp_path / "a/sheet.csv", sheet_of(unlabelled, 20, "formal"))
    second = table(tmp_path / "b/sheet.csv", sheet_of(unlabelled, 20, "informal"))
    assert "20 labels" in error("audit", "export", unlabelled, "--blind", "-o", first)
    assert "--annotator" in error("audit", "import", unlabelled, first, second)
    run("audit", "import", unlabelled, first)
    assert "--annotator" in error("audit", "import", unlabelled, second)
    run("audit", "import", unlabelled, second, "--annotator", "b")
    assert sum(bool(row["label"]) for row in exported(unlabelled)) == 40
    run("audit", "export", unlabelled, "--blind", "-o", first)


def test_a_damaged_sheet_is_refused(unlabelled, tmp_path):
    def refusal(rows):
        return error("audit", "import", unlabelled, table(tmp_path / "s.csv", rows))

    rows = sheet_of(unlabelled, 20, "formal")
    assert "another key" in refusal([a | {"text": b["text"]} for a, b in pairwise(rows)])
    assert "generation_key" in refusal(
        [{k: v for k, v in row.items() if k != "generation_key"} for row in rows]
    )
    assert "no labels" in refusal(sheet_of(unlabelled, 20, ""))
