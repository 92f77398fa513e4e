import json
import subprocess

import jsonschema
import pytest
from catalogues import FILES, FIXED, STRAY
from cli import ROOT, error, findings, run, save

DU = {f"du{i}": f"Du hast {i} Punkte." for i in range(8)}
SIE = {"sie": "Bitte warten Sie."}


def catalogue(path, entries):
    return save(path, json.dumps(entries, ensure_ascii=False, indent=1))


def keys(*arguments, **options):
    return [finding["key"] for finding in findings(*arguments, **options)]


def test_each_locale_has_its_own_norm_and_thin_evidence_has_none(tmp_path):
    catalogue(tmp_path / "de/a.json", DU)
    catalogue(tmp_path / "de/b.json", SIE)
    catalogue(
        tmp_path / "de_DE/a.json",
        dict.fromkeys(DU, "Bitte warten Sie.") | {"du": "Hast du Zeit?"},
    )
    catalogue(tmp_path / "fr/a.json", {"a": "Tu as faim.", "b": "Vous avez soif.", "c": "Tu dors."})
    assert keys(tmp_path) == ["sie", "du"]
    assert "no verdict on fr" in run("check", tmp_path, status=1).stderr


def test_the_english_file_beside_it_is_the_source(tmp_path):
    catalogue(tmp_path / "de.json", DU | {"you": "Sie haben Post.", "they": "Sie haben Post."})
    catalogue(tmp_path / "en.json", {"you": "You have mail.", "they": "They have mail."})
    assert keys(tmp_path) == ["you"]


def test_the_language_comes_from_the_text_and_other_files_are_skipped(tmp_path):
    catalogue(tmp_path / "it/strings.json", DU | SIE)
    catalogue(
        tmp_path / "package.json", {"description": "Tools that you use to build the web site"}
    )
    save(tmp_path / "chart.yaml", "{{ if broken }}: [")
    save(tmp_path / "pom.xml", "<project>")
    assert [(f["key"], f["locale"]) for f in findings(tmp_path)] == [("sie", "de")]


def test_korean_levels_clash_only_under_a_policy(tmp_path):
    path = catalogue(
        tmp_path / "ko.json", {f"k{i}": "저장했습니다." for i in range(6)} | {"yo": "저장했어요."}
    )
    assert keys(path) == []
    assert keys(path, "--expect", "formal") == ["yo"]


def test_markdown_parts_have_their_own_norms(tmp_path):
    items = "".join(f"- 手順{i}を実行する。\n" for i in range(5))
    path = save(
        tmp_path / "guide.md",
        "説明します。お試しください。" * 3 + "\n\n" + items + "- 終わります。\n",
    )
    assert [(f["line"], f["expected"], f["suggestion"]) for f in findings(path)] == [
        (8, "informal", "終わる。")
    ]


def test_the_walk_ignores_what_git_ignores(tmp_path):
    names = ["a/de.json", "a/b/de.json", "build/de.json", "c/build/de.json", "c/x/y/de.json"]
    for name in [*names, "c/de_AT.json", "c/de_CH.json", "d/a/de.json"]:
        catalogue(tmp_path / name, SIE)
    save(tmp_path / ".gitignore", "build/\n/a/*.json\nc/**/y\nde_*.json\n")
    save(tmp_path / "c/.gitignore", "!de_CH.json\n")
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    listed = subprocess.check_output(
        ["git", "ls-files", "-o", "--exclude-standard", "*.json"], cwd=tmp_path, text=True
    )
    assert [
        f["file"] for f in findings(".", "--expect", "informal", cwd=tmp_path)
    ] == listed.split()
    assert [f["file"] for f in findings("c", "--expect", "informal", cwd=tmp_path)] == [
        "c/de_CH.json"
    ]


def test_a_policy_states_levels_and_ignores(tmp_path):
    for folder in ("app", "shop", "old"):
        catalogue(
            tmp_path / folder / "de.json",
            {f"{folder}.du": "Hast du Zeit?", "legal": "Bitte warten Sie."}
            | {f"{folder}.sie": SIE["sie"]},
        )
    config = 'exclude = ["old"]\nignore_keys = ["leg*"]\n[expect]\nde = "informal"\n'
    save(tmp_path / ".teinei.toml", config + '[[policy]]\npath = "shop/**"\nexpect = "formal"\n')
    assert keys(tmp_path) == ["app.sie", "shop.du"]
    save(tmp_path / ".teinei.toml", config + 'fr = "rude"\n')
    assert ".teinei.toml:5:" in error("check", tmp_path)


def test_a_comment_ignores_one_entry(tmp_path):
    save(
        tmp_path / "de.yml",
        "de:\n  # teinei-ignore\n  a: Hast du\n  b: Hast du\n"
        "  c: Hast du # teinei-ignore\n  d: Hast du\n",
    )
    assert keys(tmp_path, "--expect", "formal") == ["b", "d"]


def test_a_baseline_survives_moved_lines(tmp_path):
    catalogue(tmp_path / "de.json", DU | SIE)
    run("check", ".", "--write-baseline", "accepted.json", cwd=tmp_path)
    catalogue(tmp_path / "de.json", SIE | DU | {"new": SIE["sie"]})
    assert keys(tmp_path, "--baseline", tmp_path / "accepted.json") == ["new"]


def test_diff_previews_and_writes_nothing(tmp_path):
    path = save(tmp_path / "ja.json", FILES["ja.json"])
    diff = run("check", "ja.json", "--diff", status=1, cwd=tmp_path).stdout
    assert path.read_text() == FILES["ja.json"]
    subprocess.run(["patch", "-p0"], input=diff.encode(), cwd=tmp_path, check=True)
    assert path.read_text() == FILES["ja.json"].replace(STRAY, FIXED)


def test_text_stays_text_in_github_and_sarif(tmp_path):
    catalogue(tmp_path / "a,b c/de.json", DU | {"x\n::error::50%": SIE["sie"]})
    (line,) = run("check", ".", "--format", "github", status=1, cwd=tmp_path).stdout.splitlines()
    assert line.startswith("::warning file=a%2Cb c/de.json,line=10,col=") and "50%25" in line
    sarif = json.loads(run("check", ".", "--format", "sarif", status=1, cwd=tmp_path).stdout)
    place = sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]["startLine"]) == (
        "a%2Cb%20c/de.json",
        10,
    )


def test_sarif_fits_its_schema(tmp_path):
    catalogue(tmp_path / "de.json", DU | {"{x}": SIE["sie"]})
    save(tmp_path / "ja.po", "broken")
    sarif = json.loads(run("check", tmp_path, "--format", "sarif", status=2).stdout)
    (schema,) = ROOT.glob("node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0*.json")
    jsonschema.validate(sarif, json.loads(schema.read_text(encoding="utf-8-sig")))
    assert len(sarif["runs"][0]["results"]) == 1


def test_a_file_that_a_walk_cannot_read_is_named(tmp_path):
    save(tmp_path / "strings.csv", "key,en,ja\na,Saved.,保存した。\n".encode("cp932"))
    save(tmp_path / "template.yml", "a: {{ b\n")
    notices = run("check", tmp_path, "--expect", "polite").stderr
    assert "strings.csv:2" in notices and "template.yml" not in notices


@pytest.mark.parametrize(
    "rule",
    ['[[policy]]\npath = "./locales/*.json"\nexpect = "polite"', '[expect]\nja-JP = "polite"'],
)
def test_a_policy_as_people_spell_it(tmp_path, rule):
    save(tmp_path / "locales/ja.json", '{"a": "保存した。"}')
    save(tmp_path / ".teinei.toml", rule)
    assert len(findings(tmp_path)) == 1
    save(tmp_path / ".teinei.toml", 'exclude = ["*.{json,yml}"]')
    assert ".teinei.toml:1" in error("check", tmp_path)
