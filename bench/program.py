"""Runs the program under measurement and prints tables."""

import json
import os
import subprocess
from collections.abc import Iterable
from typing import Any

TEINEI = os.environ.get("TEINEI", "build/teinei")


def teinei(*arguments: object, stdin: Iterable[str] = ()) -> list[str]:
    text = "".join(line.replace("\n", " ").replace("\r", " ") + "\n" for line in stdin)
    command = [TEINEI, *map(str, arguments)]
    # Only training has progress that is worth watching.
    log = None if "translator" in command else subprocess.PIPE
    result = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, stderr=log)
    if result.returncode != 0:
        raise RuntimeError(result.stderr)
    return result.stdout.split("\n")[:-1]


def records(*arguments: object, stdin: Iterable[str] = ()) -> list[Any]:
    return [json.loads(line) for line in teinei(*arguments, "--format", "jsonl", stdin=stdin)]


def share(outcomes: Iterable[bool]) -> float:
    results = list(outcomes)
    return sum(results) / len(results)


def f1(label: str, expected: list[str], found: list[str]) -> float:
    right = sum(due == got == label for due, got in zip(expected, found, strict=True))
    return 2 * right / (expected.count(label) + found.count(label))


def print_table(header: list[str], rows: Iterable[Iterable[object]]) -> None:
    print("\n| " + " | ".join(header) + " |\n|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
