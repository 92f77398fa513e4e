import subprocess

import pytest
from cli import TEINEI, error, lines, run, write
from toy_corpus import LEVELS, TINY, pairs

SOURCES = sorted({english for english, _, _ in pairs()})


@pytest.mark.parametrize("level", LEVELS)
def test_the_model_learns_its_tags(tiny_model, level):
    due = {english: japanese for english, japanese, own in pairs() if own == level}
    found = lines(
        "translate", "--model", tiny_model, "--control", "tag", "--formality", level, stdin=SOURCES
    )
    assert found == [due[source] for source in SOURCES]


def test_a_killed_run_resumes_to_the_same_weights(tagged_corpus, tmp_path):
    command = ["train", "translator", tagged_corpus, *TINY, "--steps", "150"]
    command += ["--checkpoint-every", "10", "-o"]
    run(*command, tmp_path / "whole")
    with subprocess.Popen([TEINEI, *command, tmp_path / "cut"], stderr=subprocess.PIPE) as process:
        next(line for line in process.stderr if line.startswith(b"step 20/"))
        process.kill()
    assert "resuming after step" in run(*command, tmp_path / "cut").stderr
    whole, cut = (tmp_path / name / "model.safetensors" for name in ("whole", "cut"))
    assert whole.read_bytes() == cut.read_bytes()
    assert "other settings" in error(*command, tmp_path / "cut", "--seed", "2")


def test_an_untagged_corpus_trains_only_a_baseline(tmp_path):
    corpus = tmp_path / "plain.tsv"
    corpus.write_text("".join(f"{en}\t{ja}\n" for en, ja, _ in pairs()))
    command = ["train", "translator", corpus, *TINY, "--steps", 2, "-o", tmp_path / "model"]
    assert "teinei tag" in error(*command)
    run(*command, "--no-tags")
    assert "<polite>" not in (tmp_path / "model/vocab.json").read_text()


def test_transformers_and_ctranslate2_translate_alike(tiny_model, tmp_path):
    import ctranslate2
    from transformers import MarianMTModel, MarianTokenizer

    tokenizer = MarianTokenizer.from_pretrained(tiny_model)
    tagged = tokenizer([f"<formal> {text}" for text in SOURCES], return_tensors="pt", padding=True)
    ours = lines(
        "translate",
        "--model",
        tiny_model,
        "--control",
        "tag",
        "--formality",
        "formal",
        stdin=SOURCES,
    )
    ids = MarianMTModel.from_pretrained(tiny_model).generate(**tagged)
    assert tokenizer.batch_decode(ids, skip_special_tokens=True) == ours

    ctranslate2.converters.TransformersConverter(str(tiny_model)).convert(str(tmp_path / "ct2"))
    pieces = [["<formal>", *tokenizer.tokenize(text), "</s>"] for text in SOURCES]
    results = ctranslate2.Translator(str(tmp_path / "ct2")).translate_batch(pieces, beam_size=1)
    assert ["".join(result.hypotheses[0]) for result in results] == ours


def test_a_baseline_checks_its_columns_too(tmp_path):
    swapped = write(tmp_path / "a.tsv", ["行く。\tI will go."] * 20)
    assert "comes first" in error("train", "translator", swapped, "--no-tags", "-o", tmp_path / "m")
