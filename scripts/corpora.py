"""Reads the public corpora that docs/figures.md lists."""

import csv
import gzip
from pathlib import Path


def lines(path: Path) -> list[str]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [line for line in content.decode().split("\n") if line.strip()]


def cells(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in lines(path)]


def column(path: Path, index: int) -> list[str]:
    return [row[index] for row in cells(path)]


def table(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))
