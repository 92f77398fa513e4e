import pickle
import runpy
import sys
from pathlib import Path

import pytest
from cli import ROOT, lines, records, save, write
from mock_server import llm
from studies import labelled, study_of

import teinei

TEXTS = ["😀資料を拝見しました。", "駅まで歩いた。", ""]


def test_results_are_the_command_lines():
    assert [one.to_dict() for one in teinei.detect(TEXTS)] == records("detect", stdin=TEXTS)
    rewritten = teinei.rewrite(iter(TEXTS), "polite")
    assert [one.text for one in rewritten] == lines("rewrite", "--to", "polite", stdin=TEXTS)
    evidence = teinei.detect(TEXTS[0]).evidence[0]
    assert TEXTS[0][evidence.start : evidence.end] == evidence.text
    assert teinei.detect("Sie kommen.", lang="de", source="You are coming.").label == "formal"
    assert teinei.detect("lol gonna be late", lang="en").score < 0.5
    assert teinei.score(TEXTS[:2], TEXTS[:2]).bleu == pytest.approx(100)


def test_exceptions():
    with pytest.raises(teinei.Error, match="unknown language"):
        teinei.detect("a", lang="xx")
    with pytest.raises(ValueError, match="'language' is no option"):
        teinei.detect("a", language="ja")
    with pytest.raises(TypeError, match="text 1 is NoneType"):
        teinei.detect(["はい", None])
    with pytest.raises(teinei.Error, match="no such model"):
        teinei.Translator(Path("/no/such/model"))
    with pytest.raises(AttributeError):
        _ = teinei.detect("はい").lable


def test_pickles():
    translator = pickle.loads(pickle.dumps(teinei.Translator()))
    results = [translator.translate("I am busy.", "polite"), teinei.detect(TEXTS[0])]
    assert results[0].met and pickle.loads(pickle.dumps(results)) == results
    assert str(pickle.loads(pickle.dumps(teinei.Error("why")))) == "why"


def test_the_gil_is_released():
    # The mock runs in this process, so it can answer only while the call lets go.
    with llm(lambda request: "はい。") as url:
        assert teinei.Translator(endpoint=url).translate("Yes.").text == "はい。"


def test_check_and_audit(tmp_path):
    path = save(tmp_path / "ja.json", '{"a": "保存できなかった。"}')
    assert teinei.check(path, expect="polite").findings[0].suggestion == "保存できませんでした。"
    assert teinei.check([path], expect="polite", fix=True).findings == []
    assert "ませんでした" in path.read_text()
    study = study_of(tmp_path, labelled("a", "neutral", formal=3, informal=1))
    assert [rate.value for rate in teinei.audit_report(study).rates] == [0, 50]


def test_the_ray_example(tmp_path, monkeypatch):
    import pandas
    import ray

    corpus = ["I go.\t行く。", "I go.\t行きます。", "I go.\t参ります。", "Tokyo\t東京"]
    for shard in range(2):
        write(tmp_path / f"in/{shard}.tsv", corpus[shard::2])
    monkeypatch.setenv("PYTHONPATH", str(Path(teinei.__file__).parents[1]))
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setattr(sys, "argv", ["", str(tmp_path / "in"), str(tmp_path / "out")])
    with ray.init("local", num_cpus=2, include_dashboard=False, _node_ip_address="127.0.0.1"):
        runpy.run_path(ROOT / "examples/ray_tagging.py", run_name="__main__")
    found = pandas.read_parquet(tmp_path / "out")
    assert sorted(found.source + "\t" + found.target) == sorted(lines("tag", stdin=corpus))
