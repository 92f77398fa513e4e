"""How many strings of the wrong register `check` finds once they are planted in real files."""

import json
import random
import subprocess
import tempfile
from pathlib import Path

from bench.program import TEINEI, print_table, share, teinei
from scripts.corpora import column

ROUNDS = 10


def found_keys(name: str, strings: dict[str, object]) -> set[str]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(json.dumps(strings, ensure_ascii=False))
        result = subprocess.run([TEINEI, "check", path, "--format", "json"], capture_output=True)
    return {finding["key"] for finding in json.loads(result.stdout)["findings"]}


def recall(name: str, own: dict[str, object], other: dict[str, object]) -> list[str]:
    keys = sorted(other)
    outcomes: list[bool] = []
    for turn in range(ROUNDS):
        planted = {key: other[key] for key in keys[turn::ROUNDS]}
        found = found_keys(name, own | planted)
        outcomes += [key in found for key in planted]
    return [str(len(outcomes)), f"{share(outcomes):.1%}"]


def main(data: Path) -> None:
    du, sie = (
        json.loads((data / f"catalogues/deck/{name}.json").read_text())["translations"]
        for name in ("de", "de_DE")
    )
    # Strings that differ in a pronoun of address, or by an imperative's Sie.
    pronouns = {"Sie", "Ihnen", "Ihr", "Ihre", "Ihrem", "Ihren", "Ihrer", "Ihres"}
    differing = [
        key
        for key in du.keys() & sie.keys()
        if pronouns & (set(str(sie[key]).split()) - set(str(du[key]).split()))
    ]
    texts = column(data / "parallel/tatoeba.test.tsv", 1)
    labels = dict(zip(texts, teinei("detect", stdin=texts), strict=True))
    polite: dict[str, object] = {text: text for text in texts if labels[text] == "polite"}
    plain = random.Random(1).sample([text for text in texts if labels[text] == "informal"], 300)
    rows = [
        ["Sie into Deck's du", *recall("de.json", du, {key: sie[key] for key in differing})],
        ["du into Deck's Sie", *recall("de_DE.json", sie, {key: du[key] for key in differing})],
        ["plain into polite Tatoeba", *recall("ja.json", polite, {text: text for text in plain})],
    ]
    print_table(["planted", "strings", "found"], rows)
