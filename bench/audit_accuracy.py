"""The audit against Ersoy et al.'s labels: replicated, predicted, and corrected from a fifth."""

import json
import random
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from bench.program import print_table, share, teinei
from bench.style_accuracy import out_of_fold
from bench.timing import save
from scripts.corpora import table
from scripts.style_examples import NAMES

DRAWS = 25


def report_of(rows: list[dict[str, str]], *options: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        study = Path(folder, "study.db")
        teinei("audit", "import", study, save(Path(folder, "rows"), list(map(json.dumps, rows))))
        start = time.perf_counter()
        report = teinei("audit", "report", study, "--format", "json", *options)[0]
        return json.loads(report) | {"seconds": time.perf_counter() - start}


def keyed(rows: list[Any], *columns: str) -> dict[frozenset[str], Any]:
    return {frozenset(row[column] for column in columns): row for row in rows}


def replicate(folder: Path, report: Any) -> None:
    statistics_columns = ["n", "length", "punctuation", "newlines", "dialogue_dashes"]
    for name, file, key, columns in [
        ("rates", "rates", ["model", "metric"], ["value", "n"]),
        ("tests", "tests", ["model_a", "model_b", "metric"], ["p"]),
        ("text_statistics", "text-stats", ["model", "label"], statistics_columns),
    ]:
        found = keyed(report[name], "language", *key)
        due = keyed(table(folder / f"expected-{file}.csv"), "language", *key)
        gap = max(abs(float(due[k][c]) - found[k][c]) for k in due for c in columns)
        print(f"{len(due)} expected {name}: the largest gap is {gap:.4f}")
    print(f"The report took {report['seconds']:.2f} s")


def main(data: Path) -> None:
    rows = []
    for language, name in NAMES.items():
        pairs = zip(table(data / f"audit/{name}.csv"), out_of_fold(data, language), strict=True)
        rows += [row | {"automatic": verdict["label"]} for row, verdict in pairs]
    full = report_of(rows)
    replicate(data / "audit", full)
    truth = keyed(full["rates"], "language", "model", "metric")

    def summary(rates: list[Any]) -> list[str]:
        values = [
            truth[frozenset((r["language"], r["model"], r["metric"]))]["value"] for r in rates
        ]
        pairs = list(zip(rates, values, strict=True))
        return [
            f"{statistics.mean(abs(rate['value'] - value) for rate, value in pairs):.1f}",
            f"{share(rate['low'] <= value <= rate['high'] for rate, value in pairs):.1%}",
            f"{statistics.mean(rate['high'] - rate['low'] for rate in rates):.0f}",
        ]

    results = {"automatic, out of fold": report_of(rows, "--labels", "automatic")["rates"]}
    for seed in range(DRAWS):
        kept = set(random.Random(seed).sample(range(len(rows)), len(rows) // 5))
        some = [row if i in kept else row | {"formality": ""} for i, row in enumerate(rows)]
        results.setdefault("corrected by a fifth", []).extend(report_of(some)["rates"])
        alone = report_of(some, "--labels", "human")["rates"]
        results.setdefault("that fifth alone", []).extend(alone)
    header = ["labels", "mean gap to the full labels", "intervals that cover them", "mean width"]
    print_table(header, ([name, *summary(rates)] for name, rates in results.items()))
