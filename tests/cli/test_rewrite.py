import subprocess

from cli import error, lines, records, run, write


def test_json_gives_edits_in_code_points_and_notes():
    text = "😂雨が降る。"
    (record,) = records("rewrite", "--to", "formal", stdin=[text])
    (edit,) = record["edits"]
    assert text[: edit["start"]] + edit["replacement"] + text[edit["end"] :] == "😂雨が降ります。"
    assert (record["text"], record["label"]) == ("😂雨が降ります。", "polite")
    assert record["notes"][0]["reason"] == "no honorific fits"


def test_code_blocks_headings_and_line_ends_stay():
    kept = "# 保存する\r\n\r\n```\r\n// 保存する。\r\n```\r\n"
    assert (
        run("rewrite", "--to", "polite", stdin=kept + "保存する。\r\n").stdout
        == kept + "保存します。\r\n"
    )


def test_the_diff_is_one_that_patch_applies(tmp_path):
    path = write(tmp_path / "text.txt", ["目次", "雨だ。"])
    diff = run("rewrite", "--to", "polite", "--diff", "text.txt", cwd=tmp_path).stdout
    subprocess.run(["patch", "-p0"], input=diff.encode(), cwd=tmp_path, check=True)
    assert path.read_text() == "目次\n雨です。\n"


def test_one_axis_overrides_the_level():
    options = ["--to", "formal", "--ending", "keep", "--honor", "森"]
    assert lines("rewrite", *options, stdin=["森が帰る。"]) == ["森がお帰りになる。"]
    assert "--to" in error("rewrite")
