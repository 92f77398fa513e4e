"""The default translator on text that it was not trained on."""

import json
import tempfile
from pathlib import Path
from typing import Any

from bench.program import print_table, records, share, teinei
from bench.timing import save
from scripts.corpora import cells, lines
from scripts.translation_corpus import COCOA_HELD_OUT_EVERY

LEVELS = ["informal", "polite", "formal"]


def score(results: list[Any], references: list[str], contrary: list[str] | None = None) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--ref", save(Path(folder, "reference"), references), "--format", "json"]
        if contrary:
            options += ["--contrary-ref", save(Path(folder, "contrary"), contrary)]
        texts = [result["text"] for result in results]
        return json.loads(teinei("score", "--lang", "ja", *options, stdin=texts)[0])


def main(data: Path) -> None:
    english, polite, informal = (
        lines(data / f"cocoa/en-ja/{name}.txt")[::COCOA_HELD_OUT_EVERY]
        for name in ("en", "formal.annotated", "informal.annotated")
    )
    sets = {
        name: cells(data / f"parallel/{name.lower()}.test.tsv") for name in ("Tatoeba", "FLORES")
    }
    sets["CoCoA-MT"] = [list(pair) for pair in zip(english, polite, strict=True)]
    rows = []
    for name, pairs in sets.items():
        found = records("translate", "--formality", "all", stdin=[pair[0] for pair in pairs])
        at = {level: [one[level] for one in found] for level in LEVELS}
        row = [name, *(f"{share(one['met'] for one in at[level]):.1%}" for level in LEVELS)]
        row.append(f"{share(bool(one['doubts']) for one in at['polite']):.0%}")
        for doubtful in (False, True):
            part = [i for i, one in enumerate(at["polite"]) if bool(one["doubts"]) == doubtful]
            scored = score([at["polite"][i] for i in part], [pairs[i][1] for i in part])
            row.append(f"{scored['bleu']:.1f}")
        rows.append([*row, f"{score(at['polite'], [pair[1] for pair in pairs])['bleu']:.1f}"])
    header = [f"{level} met" for level in LEVELS]
    print_table(["", *header, "doubtful", "BLEU of the sure", "of the doubtful", "of all"], rows)

    rows = []
    for level, own, other in (("polite", polite, informal), ("informal", informal, polite)):
        scored = score(at[level], own, other)
        matched = [f"{scored['matched'][name]:.1%}" for name in ("accuracy", "coverage")]
        rows.append([level, *matched, f"{scored['bleu']:.1f}"])
    print_table(["CoCoA-MT", "matched accuracy", "coverage", "BLEU"], rows)
