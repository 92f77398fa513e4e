"""Feely et al.'s Tables 4 to 8 from a corpus of your own. Training resumes if it was stopped."""

import argparse
import json
from collections import Counter
from pathlib import Path
from typing import Any

from bench.program import f1, print_table, share, teinei
from bench.timing import save
from scripts.corpora import cells

LEVELS = ["informal", "polite", "formal"]


def labels(texts: list[str]) -> list[str]:
    return teinei("detect", "--lang", "ja", stdin=texts)


def translate(model: Path, sources: list[str], levels: list[str], control: str) -> list[str]:
    """Each source at its own level."""
    outputs = dict.fromkeys(range(len(sources)), "")
    for level in set(levels):
        places = [i for i, own in enumerate(levels) if own == level]
        options = ["--model", model, "--control", control]
        options += ["--formality", level] * (level != "neutral")
        found = teinei("translate", *options, stdin=[sources[i] for i in places])
        outputs.update(zip(places, found, strict=True))
    return list(outputs.values())


def converted(outputs: list[str], levels: list[str]) -> list[str]:
    at = {level: teinei("rewrite", "--to", level, stdin=outputs) for level in LEVELS}
    return [at.get(level, outputs)[i] for i, level in enumerate(levels)]


def systems(pairs: list[list[str]], baseline: Path, tagged: Path) -> dict[str, list[str]]:
    sources, due = [pair[0] for pair in pairs], labels([pair[1] for pair in pairs])
    plain = translate(baseline, sources, ["neutral"] * len(due), "tag")
    return {
        "baseline": plain,
        "baseline with rule-based conversion": converted(plain, due),
        "tagged": translate(tagged, sources, due, "tag"),
        "tagged, checked and repaired": translate(tagged, sources, due, "full"),
    }


def classifier_table(labelled: list[list[str]]) -> None:
    due = [row[1] for row in labelled]
    found = [label.replace("neutral", "informal") for label in labels([row[0] for row in labelled])]
    rows = []
    for level in LEVELS:
        right = sum(a == b == level for a, b in zip(due, found, strict=True))
        scores = [right / found.count(level), right / due.count(level), f1(level, due, found)]
        rows.append([level, *(f"{score:.2f}" for score in scores)])
    print_table(["Table 4", "precision", "recall", "F1"], rows)


def corpus_table(parts: dict[str, list[list[str]]]) -> None:
    rows = []
    for name, pairs in parts.items():
        counts = Counter(labels([pair[1] for pair in pairs]))
        rows.append([name, len(pairs), *(f"{counts[level] / len(pairs):.1%}" for level in LEVELS)])
    print_table(["Tables 5 and 8", "pairs", *LEVELS], rows)


def bleu_table(references: list[str], outputs: dict[str, list[str]], work: Path) -> None:
    options = ["--ref", save(work / "reference.txt", references), "--format", "json"]
    options += ["--baseline", save(work / "baseline.txt", outputs["baseline"])]
    rows = []
    for name, found in outputs.items():
        score: Any = json.loads(teinei("score", "--lang", "ja", *options, stdin=found)[0])
        figures = [score["bleu"], *(score["levels"][level]["bleu"] for level in LEVELS)]
        gain = "{difference:+.1f} ({low:+.1f} to {high:+.1f})".format(**score["against_baseline"])
        rows.append([name, *(f"{bleu:.1f}" for bleu in figures), gain])
    print_table(["Table 6: BLEU", "all", *LEVELS, "against the baseline"], rows)


def level_table(references: list[str], outputs: dict[str, list[str]]) -> None:
    due = labels(references)
    rows = []
    for name, texts in outputs.items():
        found = [got for got, own in zip(labels(texts), due, strict=True) if own != "neutral"]
        known = [own for own in due if own != "neutral"]
        rows.append([name, *(f"{f1(level, known, found):.3f}" for level in LEVELS)])
    print_table(["Table 7: F1 of the level", *LEVELS], rows)


def obedience_table(sources: list[str], tagged: Path) -> None:
    row = ["at that level, or for polite above it"]
    for level in LEVELS:
        found = labels(translate(tagged, sources, [level] * len(sources), "tag"))
        accepted = [level, "formal"] if level == "polite" else [level]
        row.append(f"{share(label in accepted for label in found):.1%}")
    print_table(["Every test source with the tag", *LEVELS], [row])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to the trainer.")
    for name in ("train", "dev", "test"):
        parser.add_argument(name, type=Path, help="TSV: English, Japanese")
    parser.add_argument("work", type=Path, help="a folder for the two models")
    parser.add_argument("--labelled", type=Path, help="TSV of text and level, for Table 4")
    parser.add_argument("--trained", action="store_true", help="the folder has both models")
    given, for_trainer = parser.parse_known_args()
    work: Path = given.work
    work.mkdir(parents=True, exist_ok=True)
    if not given.trained:
        teinei("tag", given.train, "-o", work / "train.tsv")
        teinei("tag", given.dev, "-o", work / "dev.tsv")
        train = ["train", "translator", work / "train.tsv", "--valid", work / "dev.tsv"]
        teinei(*train, *for_trainer, "-o", work / "tagged")
        teinei(*train, *for_trainer, "-o", work / "baseline", "--no-tags")

    parts = {name: cells(getattr(given, name)) for name in ("train", "dev", "test")}
    if given.labelled:
        classifier_table(cells(given.labelled))
    corpus_table(parts)
    pairs, tested = parts["test"] + parts["dev"], len(parts["test"])
    outputs = systems(pairs, work / "baseline", work / "tagged")
    references = [pair[1] for pair in pairs]
    bleu_table(references[:tested], {name: all[:tested] for name, all in outputs.items()}, work)
    level_table(references, outputs)
    obedience_table([pair[0] for pair in parts["test"]], work / "tagged")


if __name__ == "__main__":
    main()
