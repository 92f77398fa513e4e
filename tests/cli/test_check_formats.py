import json
import subprocess

import pytest
import yaml
from catalogues import ENTRIES, FILES, FIXED, STRAY
from cli import findings, run, save

SAVED_AS = {
    "utf-8": lambda text: text.encode(),
    "bom-crlf": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("name", FILES)
def test_the_stray_string_is_found_and_only_its_bytes_change(tmp_path, name, saved):
    path = save(tmp_path / name, SAVED_AS[saved](FILES[name]))
    path.chmod(0o640)
    (finding,) = findings(tmp_path)
    line = FILES[name].split("\n")[finding["line"] - 1]
    assert line[finding["column"] - 1 :].startswith("失敗した")
    assert finding["key"] == ("" if name.endswith((".md", ".txt")) else "k2")
    assert (finding["expected"], finding["found"]) == ("polite", "informal")
    assert finding["suggestion"] == FIXED

    run("check", tmp_path, "--fix")
    assert path.read_bytes() == SAVED_AS[saved](FILES[name].replace(STRAY, FIXED))
    assert path.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("name", FILES)
def test_rewrite_takes_the_same_files(tmp_path, name):
    path = save(tmp_path / name, FILES[name])
    run("rewrite", "--to", "polite", "--in-place", path)
    assert path.read_text() == FILES[name].replace(STRAY, FIXED)


def test_each_formats_own_tool_accepts_the_fix(tmp_path):
    paths = {
        name: save(tmp_path / name, FILES[name]) for name in ("app.po", "app.xliff", "app.yml")
    }
    run("check", tmp_path, "--fix")
    subprocess.run(["msgfmt", "-o", tmp_path / "app.mo", paths["app.po"]], check=True)
    assert FIXED.encode() in (tmp_path / "app.mo").read_bytes()
    subprocess.run(["xmllint", "--noout", paths["app.xliff"]], check=True)
    assert yaml.safe_load(paths["app.yml"].read_text())["ja"] == ENTRIES | {"k2": FIXED}


def test_escaped_and_legacy_files_stay_so(tmp_path):
    escaped = save(tmp_path / "ja.json", json.dumps(ENTRIES))
    legacy = FILES["app.po"].replace("UTF-8", "Shift_JIS")
    old = save(tmp_path / "app.po", legacy.encode("shift_jis"))
    run("check", tmp_path, "--fix")
    assert escaped.read_text() == json.dumps(ENTRIES | {"k2": FIXED})
    assert old.read_bytes() == legacy.replace(STRAY, FIXED).encode("shift_jis")


def test_each_branch_of_a_message_is_read_and_fixed(tmp_path):
    message = "😂{n, plural, =0 {項目がない} other {#件を<b>削除</b>した}}。"
    message += "{g, select, a {A} other {B}}に送った。"
    path = save(tmp_path / "ja.json", json.dumps({"a": {"b": message}}, ensure_ascii=False))
    assert {finding["key"] for finding in findings(path, "--expect", "polite")} == {"a.b"}
    run("check", path, "--expect", "polite", "--fix")
    fixed = (
        message.replace("がない", "がありません")
        .replace("した}", "しました}")
        .replace("送った", "送りました")
    )
    assert json.loads(path.read_text())["a"]["b"] == fixed


def test_a_word_split_over_two_lines_is_fixed(tmp_path):
    path = save(tmp_path / "ja.po", 'msgid "a"\nmsgstr ""\n"ファイルを開けなかっ"\n"た。\\n"\n')
    run("check", path, "--expect", "polite", "--fix")
    assert path.read_text().endswith('"ファイルを開けませんでした"\n"。\\n"\n')


@pytest.mark.parametrize(
    ("name", "content", "count"),
    [
        ("a.md", "> [!NOTE]\n> この機能は実験的だ。\n>> 彼は来た。\n\n> これは引用だ。\n", 1),
        ("a.csv", "id,EN,JP,FR\na,Saved.,保存した。,Enregistré\n", 1),
        ("a.txt", "key\ten\tja\tde\r\na\tSaved.\t保存した。\tFertig\r\n".encode("utf-16"), 1),
        ("ja.json", '{"a": "名前を付けて保存する...", "b": "ファイルを開く…"}', 0),
    ],
)
def test_what_counts_as_a_sentence(tmp_path, name, content, count):
    assert len(findings(save(tmp_path / name, content), "--expect", "polite")) == count


def test_plurals_count_and_unshipped_entries_do_not(tmp_path):
    save(
        tmp_path / "de.po",
        '#, fuzzy\nmsgid "a"\nmsgstr "Du"\n\n#~ msgid "b"\n#~ msgstr "Du"\n\n'
        'msgctxt "c"\nmsgid "d"\nmsgid_plural "e"\nmsgstr[0] "Eine"\nmsgstr[1] "Hast \\"x\\" du"\n',
    )
    save(
        tmp_path / "values-de/strings.xml",
        '<resources><string name="x" translatable="false">du</string>'
        '<plurals name="p"><item quantity="one">Hallo\\ndu &amp; ich</item></plurals></resources>',
    )
    assert [finding["key"] for finding in findings(tmp_path, "--expect", "formal")] == ["c|d", "p"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "ja.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n行きます\n\n"
            "2\n00:00:03,000 --> 00:00:04,000\n<i>行く</i>\n",
        ),
        (
            "ja.vtt",
            "WEBVTT\n\nNOTE 注記だ\n\n00:01.000 --> 00:02.000\n行きます\n\n"
            "2\n00:03.000 --> 00:04.000\n行く\n",
        ),
    ],
)
def test_subtitles_need_a_stated_level(tmp_path, name, text):
    path = save(tmp_path / name, text)
    assert findings(path) == []
    assert [finding["key"] for finding in findings(path, "--expect", "polite")] == ["2"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("de.po", 'msgid "a"\nmsgstr "b\n'),
        ("de.po", 'msgid "a"\nmsgid "b"\nmsgstr ""\n'),
        ("de.json", '{\n"a": }'),
        ("de.json", "\n" + "[" * 100000),
        ("de.yml", "de:\n  a: b: c\n"),
        ("de.xlf", "<xliff>\n<file></xliff>"),
        ("de.strings", '"a" = "b";\n"c" = "d"\n"e" = "f";'),
        ("de.properties", "a=b\nc=\\u12"),
        ("de.csv", 'key,de\na,"b\n'),
        ("de.srt", "1\nHallo\n"),
        ("de.txt", b"a\n\xff"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_a_malformed_file_is_named_and_the_others_are_checked(tmp_path, name, text):
    save(tmp_path / name, text)
    save(tmp_path / "ja.json", FILES["ja.json"])
    result = run("check", tmp_path, status=2)
    assert f"{name}:2: " in result.stderr
    assert "ja.json:4:" in result.stdout


def test_entities_and_aliases_are_not_expanded(tmp_path):
    secret = save(tmp_path / "secret", "du")
    entities = f'<!ENTITY e0 "du "><!ENTITY file SYSTEM "{secret}">'
    aliases = "de:\n  a0: &a0 [Hallo]\n"
    for i in range(1, 12):
        entities += f'<!ENTITY e{i} "{f"&e{i - 1};" * 10}">'
        aliases += f"  a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 10)}]\n"
    body = '<resources><string name="a">Hallo &e11; &file;</string></resources>'
    save(tmp_path / "values-de/strings.xml", f"<!DOCTYPE resources [{entities}]>{body}")
    save(tmp_path / "de.yml", aliases)
    report = json.loads(run("check", tmp_path, "--expect", "formal", "--format", "json").stdout)
    assert (report["findings"], report["strings"]) == ([], 2)
