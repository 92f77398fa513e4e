"""Rebuilds bundled classifiers: python3 -m scripts.train_classifiers DATA [NAME...]"""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from scripts import address_examples, style_examples

TEINEI = os.environ.get("TEINEI", "build/teinei")
# Learning rate, measure rate, epochs and incohesive bias, chosen by cross-validation.
STYLE_SETTINGS = {
    "ar": (0.45, 0.02, 10, 2.9),
    "bn": (0.25, 0.02, 10, 1.3),
    "en": (0.1, 0.02, 10, 3.0),
    "es": (0.3, 0.035, 8, 2.0),
    "fr": (0.15, 0.035, 10, 1.2),
}


def train(arguments: list[str | float | Path], lines: Iterable[str]) -> None:
    command = [TEINEI, "train", "classifier", *map(str, arguments)]
    subprocess.run(command, input="\n".join(lines), text=True, check=True, capture_output=True)


def train_style(language: str, examples: Iterable[style_examples.Example], output: Path) -> None:
    rate, measure_rate, epochs, bias = STYLE_SETTINGS[language]
    arguments: list[str | float | Path] = ["--scale", "style", "--lang", language, "--bits", 19]
    arguments += ["--learning-rate", rate, "--measure-rate", measure_rate, "--epochs", epochs]
    arguments += ["--incohesive-bias", bias, "--test", os.devnull, "--output", output]
    train(arguments, (json.dumps(example, ensure_ascii=False) for example in examples))


def main(data: Path, names: list[str]) -> None:
    for name in names or ["ja-address", *(f"{language}-style" for language in STYLE_SETTINGS)]:
        output = Path("models") / f"{name}.bin"
        if name == "ja-address":
            texts = address_examples.texts(data, TEINEI)
            train(["--label-with", "grammar", "--learning-rate", 0.1, "--output", output], texts)
        else:
            train_style(name[:2], style_examples.examples(data, name[:2]), output)
        print(output)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
