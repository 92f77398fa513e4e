"""The style classifiers on text that they were not trained on."""

import random
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bench.program import f1, print_table, records, share
from scripts.corpora import cells, table
from scripts.style_examples import NAMES, Example, examples
from scripts.train_classifiers import train_style

FOLDS = 5


def judge(language: str, training: list[Example], texts: list[str]) -> list[Any]:
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model.bin"
        train_style(language, training, model)
        return records(
            "detect", "--lang", language, "--scale", "style", "--model", model, stdin=texts
        )


def out_of_fold(data: Path, language: str) -> list[Any]:
    """A verdict for each of the paper's generations, from a model that never saw its prompt."""
    known = list(examples(data, language))
    groups = sorted({str(example["group"]) for example in known if "group" in example})
    # The settings were chosen on folds drawn with another seed.
    random.Random(1).shuffle(groups)
    verdicts: dict[int, Any] = {}
    for fold in range(FOLDS):
        held = set(groups[fold::FOLDS])
        rows = [i for i, example in enumerate(known) if example.get("group") in held]
        training = [example for example in known if example.get("group") not in held]
        found = judge(language, training, [str(known[i]["text"]) for i in rows])
        verdicts.update(zip(rows, found, strict=True))
    return [verdicts[i] for i in sorted(verdicts)]


def calibration_error(scored: list[tuple[float, bool]]) -> float:
    bins = [[pair for pair in scored if min(int(10 * pair[0]), 9) == tenth] for tenth in range(10)]
    return sum(abs(sum(score - formal for score, formal in pairs)) for pairs in bins) / len(scored)


def paper_rows(data: Path) -> Iterator[list[str]]:
    for language, name in NAMES.items():
        labels = [row["formality"].lower() for row in table(data / f"audit/{name}.csv")]
        verdicts = out_of_fold(data, language)
        pairs = zip(verdicts, labels, strict=True)
        scored = [(got["score"], due == "formal") for got, due in pairs if due != "incohesive"]
        yield [
            language,
            f"{share((score >= 0.5) == formal for score, formal in scored):.1%}",
            f"{f1('incohesive', labels, [verdict['label'] for verdict in verdicts]):.2f}",
            f"{calibration_error(scored):.3f}",
        ]


def ranks(values: list[float]) -> list[float]:
    order = sorted(values)
    first = {value: i for i, value in reversed(list(enumerate(order)))}
    last = {value: i for i, value in enumerate(order)}
    return [(first[value] + last[value]) / 2 for value in values]


def pavlick_spearman(data: Path) -> float:
    held = cells(data / "style/en-pavlick.tsv")[::5]
    unseen = {row[2] for row in held}
    training = [example for example in examples(data, "en") if example["text"] not in unseen]
    scores = [verdict["score"] for verdict in judge("en", training, [row[2] for row in held])]
    return statistics.correlation(ranks(scores), ranks([float(row[0]) for row in held]))


def main(data: Path) -> None:
    header = ["language", "formal against informal", "incohesive F1", "calibration error"]
    print_table(header, paper_rows(data))
    print(f"\nSpearman on a held-out fifth of Pavlick's scores: {pavlick_spearman(data):.3f}")
    tweets = table(data / "style/ar-arsarcasm.test.csv")
    verdicts = records("detect", "--lang", "ar", stdin=[row["tweet"] for row in tweets])
    pairs = zip(verdicts, tweets, strict=True)
    right = share((got["score"] >= 0.5) == (row["dialect"] == "msa") for got, row in pairs)
    print(f"MSA against dialect on ArSarcasm's test tweets: {right:.1%}")
