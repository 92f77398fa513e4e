import json
import random

import pytest
import sacrebleu
from cli import error, run, write

WORDS = {
    "ja": "私 は 本 を 読み ます 。 、 ３ ABC です 東京 へ 行っ た".split() + [" ", "　"],
    "de": "der Hund 3.5 1,000 a-b 7-8 &amp; ( ) , . ... ? l'eau « ß".split() + [" "] * 15,
}


def score(tmp_path, language, references, hypotheses, *options):
    files = ["--ref", write(tmp_path / "ref", references)]
    files += ["--hyp", write(tmp_path / "hyp", hypotheses)]
    return json.loads(run("score", "--lang", language, *files, *options, "--format", "json").stdout)


@pytest.mark.parametrize("language", WORDS)
@pytest.mark.parametrize("size", [1, 3, 300])
def test_bleu_and_chrf_are_sacrebleus(tmp_path, language, size):
    chance = random.Random(size)
    words = WORDS[language]
    rows = [chance.choices(words, k=chance.randrange(1, 25)) for _ in range(size)]
    references = ["".join(row) for row in rows]
    hypotheses = [
        "".join(word if chance.random() < 0.7 else chance.choice(words + [""] * 9) for word in row)
        for row in rows
    ]
    found = score(tmp_path, language, references, hypotheses)
    bleu = sacrebleu.BLEU(trg_lang=language).corpus_score(hypotheses, [references])
    assert found["bleu"] == pytest.approx(bleu.score)
    assert found["chrf"] == pytest.approx(sacrebleu.corpus_chrf(hypotheses, [references]).score)


def test_levels_follow_the_reference(tmp_path):
    references = ["今日は雨が降った。", "今日は雨が降りました。", "明日は雪が降ります。"]
    levels = score(tmp_path, "ja", references, references[:2] + ["明日は雪が降る。"])["levels"]
    assert levels["informal"]["bleu"] == pytest.approx(100)
    assert (levels["informal"]["precision"], levels["informal"]["recall"]) == (0.5, 1)
    assert (levels["polite"]["lines"], levels["polite"]["f1"]) == (2, pytest.approx(2 / 3))


def test_matched_accuracy_counts_only_decided_lines(tmp_path):
    contrary = write(tmp_path / "du", ["[F]Kommst du[/F] ?"] * 4)
    hypotheses = ["Sie Kommen", "Kommen Sie mit", "Kommst du", "Kommen Sieben"]
    found = score(
        tmp_path, "de", ["[F]Kommen Sie[/F] ?"] * 4, hypotheses, "--contrary-ref", contrary
    )
    assert found["matched"] == {"accuracy": pytest.approx(2 / 3), "coverage": 0.75}


def test_the_bootstrap_tells_a_gain_from_none(tmp_path):
    references = [f"a b c d e {i}" for i in range(40)]
    worse = write(tmp_path / "worse", [f"a b c d {i % 2 * 'e'}" for i in range(40)])
    gain = score(tmp_path, "en", references, references, "--baseline", worse)["against_baseline"]
    assert 0 < gain["low"] < gain["difference"] < gain["high"] and gain["p"] < 0.01
    same = score(tmp_path, "en", references, references, "--baseline", tmp_path / "ref")
    assert same["against_baseline"]["p"] == 1


def test_mistakes_are_named(tmp_path):
    reference = write(tmp_path / "ref", ["a", "b"])
    assert "has 2" in error("score", "--lang", "en", "--ref", reference, stdin="a\n")
    assert "unknown language" in error("score", "--lang", "jp", "--ref", reference, stdin="a\nb\n")


def test_the_wrong_files_are_refused(tmp_path):
    texts = ["委員会は春に報告書を公表する予定です。"] * 20
    command = ["score", "--ref", write(tmp_path / "ref", texts), "--lang"]
    assert "Japanese" in error(*command, "de", stdin="\n".join(texts))
    assert "columns" in error(*command, "ja", stdin="".join(f"a\t{text}\n" for text in texts))
