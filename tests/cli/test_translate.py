import shutil

import pytest
from cli import error, lines, records

SENTENCES = ["I am busy today.", "She bought a new bicycle.", "Where is the station?", "Wait here."]


@pytest.mark.parametrize("level", ["informal", "polite"])
def test_the_bundled_model_keeps_the_level(level):
    found = records("translate", "--formality", level, stdin=SENTENCES[:3])
    assert [(record["label"], record["met"]) for record in found] == [(level, True)] * 3
    assert "忙し" in found[0]["text"] and "自転車" in found[1]["text"] and "駅" in found[2]["text"]


def test_a_line_is_its_sentences_and_empty_lines_stay():
    alone = lines("translate", stdin=SENTENCES)
    assert lines("translate", stdin=["", " ".join(SENTENCES), " "]) == ["", "".join(alone), ""]


def test_a_translation_depends_on_neither_neighbours_nor_threads():
    alone = [lines("translate", "--threads", 1, stdin=[text])[0] for text in SENTENCES]
    assert lines("translate", stdin=SENTENCES * 40) == alone * 40


@pytest.mark.parametrize("isa", ["AVX2", "SSE41"])
def test_older_processors_translate_alike(tiny_model, isa):
    command = ["translate", "--model", tiny_model, "--control", "tag", "--formality", "formal"]
    found = lines(*command, stdin=["I send the map today."], env={"ONEDNN_MAX_CPU_ISA": isa})
    assert found == ["今日地図をお送りします。"]


def test_a_sentence_too_long_for_the_model_is_translated_in_parts(tiny_model):
    source = "I see the book today " * 150
    (text,) = lines("translate", "--model", tiny_model, "--formality", "polite", stdin=[source])
    # It has seen nothing much longer than one of these, and ends each part with a full stop.
    assert text.count("。") >= 100


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "source.spm", "vocab.json"])
def test_a_cut_off_or_missing_file_is_named(tiny_model, tmp_path, name):
    model = shutil.copytree(tiny_model, tmp_path / "model")
    whole = (model / name).read_bytes()
    (model / name).write_bytes(whole[: len(whole) // 2])
    assert name in error("translate", "--model", model)
    (model / name).unlink()
    assert name in error("translate", "--model", model)


def test_a_line_may_carry_its_own_level(tiny_model):
    sources = [f"<{level}> I send the map today." for level in ("informal", "polite")]
    command = ["translate", "--model", tiny_model]
    assert lines(*command, stdin=sources) == ["今日地図を送る。", "今日地図を送ります。"]
    assert lines(*command, "--formality", "polite", stdin=sources) == ["今日地図を送ります。"] * 2


def test_fenced_code_is_copied(tiny_model):
    code = ["```sh", "send the map", "```"]
    assert lines("translate", "--model", tiny_model, stdin=code) == code


def test_capitals_do_not_hide_a_known_word():
    assert lines("translate", stdin=["THANK YOU."]) == lines("translate", stdin=["thank you."])
