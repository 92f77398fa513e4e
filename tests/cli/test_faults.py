"""Full disks, closed pipes, kills and damaged files."""

import random
import resource
import shutil
import signal
import subprocess
import time

import pytest
import torch
from catalogues import FILES, FIXED, STRAY
from cli import ROOT, TEINEI, run, save, write
from safetensors.torch import load_file
from studies import exported, labelled, study_of, table

STORED = ROOT / "tests/stored/1"


def with_a_full_disk(*arguments, room):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    result = subprocess.run([TEINEI, *arguments], preexec_fn=limit, capture_output=True, text=True)
    assert result.returncode == 2, result.stderr
    return result.stderr


def test_a_full_disk_leaves_a_file_as_it_was(tmp_path):
    path = write(tmp_path / "ja.txt", [STRAY] * 100)
    assert "ja.txt" in with_a_full_disk("check", path, "--expect", "polite", "--fix", room=1000)
    assert list(tmp_path.iterdir()) == [path] and path.read_text() == (STRAY + "\n") * 100


def test_a_full_disk_leaves_a_study_as_it_was(tmp_path):
    study = study_of(tmp_path, labelled("a", "formal", formal=5))
    before = exported(study)
    more = table(tmp_path / "more.csv", labelled("b", "formal", formal=2000))
    assert "study.db" in with_a_full_disk("audit", "import", study, more, room=60000)
    assert exported(study) == before


def test_a_closed_pipe_ends_it_quietly(tmp_path):
    path = write(tmp_path / "ja.txt", [STRAY] * 100000)
    result = subprocess.run(f"{TEINEI} detect {path} | head -1", shell=True, capture_output=True)
    assert (result.stdout, result.stderr) == (b"informal\n", b"")


def test_a_killed_fix_leaves_each_file_old_or_new(tmp_path):
    chance = random.Random(1)
    paths = [write(tmp_path / f"ja/{i}.txt", [STRAY] * 50) for i in range(100)]
    for _ in range(8):
        command = [TEINEI, "check", *paths, "--expect", "polite", "--fix"]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
            time.sleep(chance.uniform(0.02, 0.2))
            process.kill()
        assert {path.read_text() for path in paths} <= {
            (text + "\n") * 50 for text in (STRAY, FIXED)
        }


def damaged(content, chance):
    """Mostly near the start, where binary files describe themselves."""
    data = bytearray(content)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(min(len(data), chance.choice([300, 6000, len(data)])))
        other = chance.randrange(len(data))
        patch = chance.choice([b"", chance.randbytes(1), b"9999", b"-1", data[other : other + 20]])
        data[at : at + chance.choice([0, 1, len(patch)])] = patch
    return bytes(data)


def survives(*arguments, stdin="I send the map today.\n"):
    command = [TEINEI, *map(str, arguments)]
    result = subprocess.run(command, input=stdin.encode(), capture_output=True, timeout=60)
    assert result.returncode in (0, 1, 2) and b"Sanitizer" not in result.stderr, result.stderr
    return result.returncode


def test_damaged_catalogues(tmp_path):
    chance = random.Random(1)
    paths = [
        save(tmp_path / str(turn) / name, damaged(content.encode(), chance))
        for name, content in FILES.items()
        for turn in range(150)
    ]
    assert survives("check", *paths, "--fix", "--lang", "ja") == 2


def test_damaged_lines_for_translation():
    chance = random.Random(1)
    seed = (
        "- Hi {a}, <b>see [it](x) **now**</b> %s &amp; `c` 1,2 a@b.c {n, plural, one {#} other {}}"
        ' "Go." "%d" -2.5 million _a_ --b $c$ \\(d) | E: {count}'
    )
    texts = [damaged(seed.encode(), chance).decode(errors="ignore") for _ in range(300)]
    texts = [text.translate({0: "", 10: "", 13: ""}) + "\n" for text in texts]
    found = run("translate", "--model", STORED / "run", "--beam", 1, stdin="".join(texts))
    assert found.stdout.count("\n") == len(texts)


@pytest.mark.parametrize(
    "name", ["config.json", "vocab.json", "model.safetensors", "zip.bin", "legacy.bin"]
)
def test_damaged_models(tmp_path, name):
    model = shutil.copytree(STORED / "run", tmp_path / "model")
    path = model / name
    if path.suffix == ".bin":
        path = model / "pytorch_model.bin"
        weights = load_file(model / "model.safetensors")
        torch.save(weights, path, _use_new_zipfile_serialization=name == "zip.bin")
        (model / "model.safetensors").unlink()
    chance, whole = random.Random(1), path.read_bytes()
    outcomes = set()
    for _ in range(40):
        path.write_bytes(damaged(whole, chance))
        outcomes.add(survives("translate", "--model", model))
    assert 2 in outcomes


def test_damaged_classifiers(tmp_path):
    chance, whole = random.Random(1), (STORED / "classifier.bin").read_bytes()
    paths = [save(tmp_path / f"{turn}.bin", damaged(whole, chance)) for turn in range(40)]
    assert 2 in {survives("detect", "--model", path) for path in paths}
