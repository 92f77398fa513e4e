import json
import subprocess
from xml.etree import ElementTree

import pytest
import yaml
from cli import error, run, save
from mock_server import llm

REPLIES = {
    "It is saved.": "保存した。",
    "Say X.": 'Xと"言う"。',
    "Lose X.": "失う。",
    "Open": "開く",
}


@pytest.fixture(scope="module")
def fill():
    with llm(lambda request: REPLIES[request.json["messages"][-1]["content"]]) as url:

        def in_place(path, content, *options):
            save(path, content)
            run("translate", path, "-i", "--endpoint", url, *options)
            return path.read_bytes().decode()

        yield in_place


@pytest.mark.parametrize(
    ("known", "due"), [("消した。", "保存した。"), ("消しました。", "保存しました。")]
)
def test_po_in_its_own_register(fill, tmp_path, known, due):
    before = (
        'msgid ""\nmsgstr "Language: ja\\nContent-Type: text/plain; charset=UTF-8\\n"\n\n'
        f'msgid "Gone."\nmsgstr "{known}"\n\n'
        '#: a.c:1\nmsgid "It is saved.\\n"\nmsgstr ""\n\n'
        '#, c-format\nmsgid "Lose %s."\nmsgstr ""\n'
    ).replace("\n", "\r\n")
    after = fill(tmp_path / "ja.po", before)
    entry = 'msgid "It is saved.\\n"\r\nmsgstr "'
    assert after == before.replace(entry, f"#, fuzzy\r\n{entry}{due}\\n")
    subprocess.run(["msgfmt", "-f", "-o", tmp_path / "x.mo", tmp_path / "ja.po"], check=True)


def test_xliff(fill, tmp_path):
    units = (
        '<trans-unit id="a">\n  <source>Say "<x id="1"/>".</source>\n</trans-unit>'
        '<trans-unit id="b"><source>It is saved.</source><target state="new"/></trans-unit>'
        '<trans-unit id="c" translate="no"><source>Open</source></trans-unit>'
    )
    first = fill(tmp_path / "a.xlf", f'<xliff><file target-language="ja">{units}</file></xliff>')
    targets = list(ElementTree.fromstring(first).iter("target"))
    assert [target.get("state") for target in targets] == ["needs-review-translation"] * 2
    assert targets[0][0].tag == "x" and targets[1].text == "保存しました。"
    unit = '<unit id="a"><segment state="initial"><source>Say "&lt;a/>".</source></segment></unit>'
    second = ElementTree.fromstring(fill(tmp_path / "b.xlf", f'<xliff trgLang="ja">{unit}</xliff>'))
    assert second.find(".//target").text.startswith('「<a/>」と"')
    assert second.find(".//segment").get("subState") == "teinei:needs-review"


@pytest.mark.parametrize(
    ("english", "japanese", "form", "due"),
    [
        ("en.json", "ja.json", '{"a": {"b": "%s"}}', '"b": "保存しました。"}'),
        ("en.yml", "ja.yml", "a:\n  b: %s\n", 'b: "保存しました。" # machine'),
        ("m.properties", "m_ja.properties", "a=%s\n", "review\na=\\u4FDD\\u5B58"),
        ("en.lproj/a.strings", "ja.lproj/a.strings", '"a" = "%s";', '"保存しました。"; /* machine'),
        (
            "values/s.xml",
            "values-ja/s.xml",
            '<resources><string name="a">%s</string></resources>',
            ">保存しました。</string> <!-- machine",
        ),
    ],
)
def test_the_english_file_beside_it(fill, tmp_path, english, japanese, form, due):
    save(tmp_path / english, form % "It is saved.")
    assert due in fill(tmp_path / japanese, form % "")


def test_files_that_hold_both_languages(fill, tmp_path):
    table = fill(
        tmp_path / "a.csv", 'key;en;de;ja\nk;"Say ""{a}"".";;\n', "--formality", "informal"
    )
    assert table == 'key;en;de;ja\nk;"Say ""{a}"".";;"「{a}」と""言う""。"\n'
    unit = {"stringUnit": {"state": "new", "value": ""}}
    before = json.dumps({"strings": {"It is saved.": {"localizations": {"ja": unit, "de": unit}}}})
    after = json.loads(fill(tmp_path / "a.xcstrings", before))["strings"]["It is saved."]
    done = {"stringUnit": {"state": "needs_review", "value": "保存しました。"}}
    assert after["localizations"] == {"ja": done, "de": unit}
    flow = fill(tmp_path / "ja.yml", "ja: {It is saved.: '', other: x}")
    assert yaml.safe_load(flow) == {"ja": {"It is saved.": "保存しました。", "other": "x"}}


def test_a_catalogue_in_another_language_is_refused(tmp_path):
    assert "--model" in error("translate", save(tmp_path / "de.json", '{"It is saved.": ""}'))


def test_an_xcode_entry_gets_the_locale_that_it_lacks(fill, tmp_path):
    def unit(text, state="translated"):
        return {"stringUnit": {"state": state, "value": text}}

    strings = {
        "Gone.": {"localizations": {"ja": unit("消しました。")}},
        "It is saved.": {},
        "saved": {"comment": "a", "localizations": {"en": unit("It is saved.")}},
        "Open": {"shouldTranslate": False},
    }
    before = json.dumps({"sourceLanguage": "en", "strings": strings}, indent=2)
    after = json.loads(fill(tmp_path / "Localizable.xcstrings", before))["strings"]
    for key in ("It is saved.", "saved"):
        strings[key].setdefault("localizations", {})["ja"] = unit("保存しました。", "needs_review")
    assert after == strings


def test_other_spellings_of_an_empty_entry(fill, tmp_path):
    save(tmp_path / "en.yml", "en:\n  a: Open\n  b: Open\n")
    after = yaml.safe_load(
        fill(tmp_path / "ja.yml", "ja:\n  a: ~\n  b: null\n", "--formality", "informal")
    )
    assert after == {"ja": {"a": "開く", "b": "開く"}}
    after = fill(
        tmp_path / "a.csv", 'キー;英語;日本語\na;Open\n"b";"Open";""\n', "--formality", "informal"
    )
    assert after == 'キー;英語;日本語\na;Open;開く\n"b";"Open";"開く"\n'
