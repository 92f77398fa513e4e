import pytest
from cli import error, lines, records, run, write
from toy_corpus import pairs


def test_json_spans_count_code_points():
    text = '😂"資料"を拝見しました。'
    (record,) = records("detect", stdin=[text])
    assert (record["label"], record["mixed"]) == ("formal", False)
    assert "拝見しました" in [text[span["start"] : span["end"]] for span in record["evidence"]]
    assert [(s["ending"], s["honorific"]) for s in record["sentences"]] == [("polite", "humble")]


def test_explain_and_summary():
    text = ["雨だ。晴れです。", "雨だ。"]
    explained = lines("detect", "--explain", stdin=text)[0]
    assert explained == "polite (mixed)\tだ [plain ending], です [polite ending]"
    assert lines("detect", "--summary", stdin=text)[0].split() == ["informal", "1", "50.0%"]


@pytest.mark.parametrize("features", ["characters", "word-trigrams"])
def test_a_trained_classifier_labels_and_is_scored(tmp_path, features):
    labelled = write(tmp_path / "in.tsv", [f"{level}\t{text}" for _, text, level in pairs()])
    test = write(
        tmp_path / "test.tsv", ["text\tlabel", "鍵を送ります。\tPolite", "鍵を送る。\tpolite"]
    )
    model = tmp_path / "model.bin"
    options = ["-o", model, "--features", features, "--test", test, "--bits", 14]
    report = lines("train", "classifier", labelled, *options)
    assert ["polite", "1.000", "0.500", "0.667", "2"] in [row.split() for row in report]
    assert lines("detect", "--model", model, stdin=["鍵を拝見します。"]) == ["formal"]


def test_the_papers_pipeline_runs(tmp_path):
    rows = ["Rain.\t雨だ。", "Rain.\t雨です。", "Run.\t走る。", "See.\t拝見します。"]
    corpus = write(tmp_path / "corpus.tsv", rows * 30)
    model = tmp_path / "paper.bin"
    steps = ["--label-with", "feely2019", "--drop-neutral", "--features", "word-trigrams"]
    run("train", "classifier", corpus, *steps, "-o", model)
    tags = [row.split()[0] for row in lines("tag", corpus, "--model", model)[:4]]
    assert [tags[0], tags[1], tags[3]] == ["<informal>", "<polite>", "<formal>"]
    assert tags[2].startswith("<")


def test_a_bad_classifier_or_unlabelled_text_is_refused(tmp_path):
    text = write(tmp_path / "text.txt", ["雨だ。", "雨です。"])
    model = tmp_path / "model.bin"
    assert "text.txt:2" in error("train", "classifier", text, "-o", model)
    run("train", "classifier", text, "--label-with", "grammar", "-o", model)
    model.write_bytes(model.read_bytes()[:-1])
    assert "cut off" in error("detect", "--model", model)
    assert "no Teinei classifier" in error("detect", "--model", text)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Bitte starten Sie den Router neu und versuchen Sie es dann noch einmal.", "formal"),
        ("Tu peux choisir un autre dossier si celui-ci est déjà plein.", "informal"),
        ("yeah i'm gonna be late, don't wait for me", "informal"),
        ("파일을 저장했습니다.", "formal"),
        ("第3章", "neutral"),
        ("https://example.com/a", "neutral"),
    ],
)
def test_the_language_is_identified(text, label):
    assert lines("detect", stdin=[text]) == [label]


def test_an_unsure_language_or_a_missing_scale_is_named():
    assert "--lang" in error("detect", stdin="Hyvää huomenta, mitä sinulle kuuluu tänään?\n")
    assert "--scale style" in error("detect", "--lang", "en", "--scale", "address")
    assert "--scale address" in error("detect", "--lang", "DE", "--scale", "style")


def test_style_json_and_sources(tmp_path):
    (record,) = records("detect", "--lang", "fr-FR", "--scale", "style", stdin=["t'es où mec ?"])
    assert record["label"] == "informal" and 0 < record["score"] < 0.5
    source = write(tmp_path / "en", ["You have mail.", "They have mail."])
    command = ["detect", "--lang", "de", "--source", source]
    assert lines(*command, stdin=["Sie haben Post."] * 2) == ["formal", "neutral"]
    assert "2 lines" in error(*command, stdin="Sie haben Post.\n")
    assert lines("tag", "--lang", "de", stdin=["You have mail.\tSie haben Post."])[0].startswith(
        "<formal>"
    )
