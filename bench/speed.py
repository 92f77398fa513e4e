"""Prints the speed and memory figures of docs/figures.md."""

import argparse
from pathlib import Path

from bench import interface_speed, overload, text_speed, training_speed, translation_speed

PARTS = {
    "text": text_speed.main,
    "interfaces": interface_speed.main,
    "translation": translation_speed.main,
    "training": training_speed.main,
    "overload": overload.main,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public corpora")
    parser.add_argument("parts", nargs="*", metavar="part", help=", ".join(PARTS))
    parser.add_argument("--share", type=float, default=1, help="shortens the slowest cases")
    given = parser.parse_args()
    work = Path(".cache/bench").resolve()
    work.mkdir(parents=True, exist_ok=True)
    for part in given.parts or PARTS:
        PARTS[part](given.data.resolve(), work, given.share)
