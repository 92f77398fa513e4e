"""What every command does with files, pipes and mistakes."""

import gzip
import lzma
import subprocess

import pytest
from cli import TEINEI, error, lines, run

TEXT = "雨だ。\n\n雨です。\n"
LABELS = ["informal", "neutral", "polite"]
COMMANDS = ["detect", "rewrite", "check", "translate", "tag", "score", "languages", "models"]
COMMANDS += ["train classifier", "train translator"]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    assert f"teinei {command}" in run(*command.split(), "--help").stdout.split("Example:")[1]


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        b"\xfe\xff" + TEXT.encode("utf-16-be"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.rstrip().encode(),
        gzip.compress(TEXT.encode(), mtime=0),
        lzma.compress(TEXT.encode()),
    ],
    ids=["bom", "utf16", "utf16be", "crlf", "cr", "unended", "gzip", "xz"],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    (tmp_path / "text").write_bytes(saved)
    assert lines("detect", tmp_path / "text") == LABELS


def test_shift_jis_needs_its_name(tmp_path):
    path = tmp_path / "old.txt"
    path.write_bytes(("ok\n" + TEXT).encode("shift_jis"))
    assert lines("detect", path, "--encoding", "Shift_JIS")[1:] == LABELS
    result = run("detect", path, "--lang", "ja", status=2)
    assert result.stdout == "neutral\n"
    assert f"{path}:2: not valid UTF-8" in result.stderr and "--encoding" in result.stderr


def test_bad_input_is_named(tmp_path):
    cut = tmp_path / "cut.gz"
    cut.write_bytes(gzip.compress(TEXT.encode() * 99)[:40])
    assert "cut.gz" in error("detect", cut)
    assert "absent.txt: cannot open" in error("detect", tmp_path / "absent.txt")
    assert "teinei languages" in error("detect", "--lang", "tlh")
    assert "16 MiB" in error("detect", stdin=b"a" * (17 << 20))
    assert "--method" in error("detect", "--method", "guess")


@pytest.mark.parametrize("command", ["detect --lang ja", "rewrite --to polite", "translate"])
def test_a_line_is_answered_before_the_next_is_sent(command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["timeout", "60", TEINEI, *command.split()], **pipes) as process:
        for _ in range(3):
            process.stdin.write(b"Hello.\n")
            process.stdin.flush()
            assert process.stdout.readline().strip()


def test_order_holds_across_blocks_and_threads():
    many = ["雨だ。", "雨です。", "雨"] * 20000
    assert lines("detect", stdin=many) == ["informal", "polite", "neutral"] * 20000
