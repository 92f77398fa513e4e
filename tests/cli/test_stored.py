"""What version 1 of each format stored. These files never change, and must always open."""

import shutil

import pytest
from cli import ROOT, findings, lines, run
from studies import exported, rates, report


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(ROOT / "tests/stored/1", tmp_path / "stored")


def test_a_study(stored):
    study = stored / "study.db"
    assert rates(study)["people", "bias"]["value"] == 50
    assert len(exported(study)) == 7 and "top-k 50" in report(study)["notes"][0]


def test_a_classifier(stored):
    texts = ["今日本を見る。", "今日本を見ます。", "今日本を拝見します。"]
    found = lines("detect", "--model", stored / "classifier.bin", stdin=texts)
    assert found == ["informal", "polite", "formal"]


def test_a_model_and_its_checkpoint(stored):
    assert lines("translate", "--model", stored / "run", stdin=["I see the map."])[0].endswith("。")
    options = (stored / "options.txt").read_text().split()
    log = run("train", "translator", stored / "corpus.tsv", *options, "-o", stored / "run").stderr
    assert "resuming after step 300" in log and "step 400/400" in log


def test_a_baseline(stored):
    options = ["ja.json", "--expect", "polite"]
    assert len(findings(*options, cwd=stored)) == 1
    assert findings(*options, "--baseline", "baseline.json", cwd=stored) == []
