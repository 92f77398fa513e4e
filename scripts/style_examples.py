"""Turns the public corpora that models/README.md lists into training examples for one language."""

import csv
import gzip
import json
import math
import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

NAMES = {"ar": "arabic", "bn": "bengali", "en": "english", "es": "spanish", "fr": "french"}
NEWS = ["ar", "bn", "de", "en", "es", "fr", "hi", "it", "ko", "nl", "pt"]
# The paper's labels are the target; the other corpora teach words and short texts.
AUDIT_WEIGHT = {"formal": 1.0, "informal": 1.0, "incohesive": 2.5}
OTHER_WEIGHT = 0.15

Example = dict[str, str | float]
chance = random.Random(1)


def example(label: str, text: str, weight: float = OTHER_WEIGHT) -> Example:
    return {"label": label, "text": text, "weight": weight}


def lines(path: Path) -> list[str]:
    return [line for line in path.read_text().split("\n") if line.strip()]


def cells(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in lines(path)]


def table(path: Path) -> list[dict[str, str]]:
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


def detokenised(text: str) -> str:
    text = re.sub(r" (n't|'s|'m|'re|'ve|'ll|'d)\b", r"\1", text)
    return re.sub(r"\b(gon|wan|got) (na|ta)\b", r"\1\2", text)


def repunctuated(text: str) -> str:
    """Punctuation that says nothing of the corpus: none, or a sentence's usual marks."""
    words = re.sub(r"https?://\S+|[@#]\S+|[^\w\s]", " ", text).split()
    if chance.random() < 0.5:
        return " ".join(words)
    return " ".join(word + "،" * (chance.random() < 0.08) for word in words) + "."


def graded(text: str, formality: float, weight: float) -> Iterator[Example]:
    yield example("formal", text, weight * formality)
    yield example("informal", text, weight * (1 - formality))


def english(style: Path) -> Iterator[Example]:
    for score, _, text in cells(style / "en-pavlick.tsv"):
        yield from graded(detokenised(text), 1 / (1 + math.exp(0.4 - 1.3 * float(score))), 0.6)
    for text in lines(style / "en-chat.txt"):
        yield example("informal", text, OTHER_WEIGHT / 3)


def french(style: Path) -> Iterator[Example]:
    spoken = [row[2] for row in cells(style / "fr-spoken-stories.tsv")[1:]]
    for text in lines(style / "fr-chat.txt") + spoken:
        yield example("informal", text[0].upper() + text[1:])
    for row in cells(style / "fr-written.tsv")[1:]:
        yield example("formal", row[2])


def spanish(style: Path, cocoa: Path) -> Iterator[Example]:
    spoken = [row[2] for row in cells(style / "es-spoken.tsv")[1:]]
    for text in spoken + lines(cocoa / "en-es/informal.txt"):
        yield example("informal", text, 2 * OTHER_WEIGHT)
    for row in cells(style / "es-written.tsv")[1:]:
        yield example("formal", row[2], OTHER_WEIGHT / 2)


def arabic(style: Path) -> Iterator[Example]:
    for row in table(style / "ar-arsarcasm.train.csv"):
        label = "formal" if row["dialect"] == "msa" else "informal"
        yield example(label, repunctuated(row["tweet"]), OTHER_WEIGHT * (1 + (label != "formal")))
    with gzip.open(style / "ar-levantine.txt.gz", "rt") as file:
        for text in chance.sample(file.readlines(), 4000):
            yield example("informal", repunctuated(text))


def bengali(style: Path) -> Iterator[Example]:
    for line in lines(style / "bn-informal.jsonl"):
        pair = json.loads(line)
        votes = [annotation["formal_sent"] for annotation in pair["annotations"]]
        for name in ("candidate_0", "candidate_1"):
            share = (votes.count(name) + votes.count("Equal") / 2) / len(votes)
            yield from graded(pair[name], share, OTHER_WEIGHT)


def code(words: list[str]) -> str:
    shapes = ["{}({}, {});", "if ({} == {}) {{ return {}; }}", "<{} {}=\"{}\">", "{}_{} = {}[0]"]
    shapes += ["def {}({}): return {}", "SELECT {} FROM {} WHERE {} = 1;", '{{"{}": [{}, {}]}}']
    count = chance.randrange(1, 6)
    return " ".join(chance.choice(shapes).format(*chance.sample(words, 3)) for _ in range(count))


def incohesive(style: Path, language: str) -> Iterator[Example]:
    own = lines(style / f"{language}-news.txt")
    names = re.findall(r"[a-z]{2,8}", (style / "en-news.txt").read_text())
    for _ in range(150):
        words = chance.choice(own).split()[: chance.randrange(1, 8)]
        yield example("incohesive", " ".join(words * chance.randrange(6, 20)))
        yield example("incohesive", code(names))
    for _ in range(40):
        yield example("incohesive", chance.choice(".-_~/0+") * chance.randrange(8, 60))
    for other in NEWS:
        if other != language:
            for text in chance.sample(lines(style / f"{other}-news.txt"), 60):
                yield example("incohesive", text)


def examples(data: Path, language: str) -> Iterator[Example]:
    for row in table(data / f"audit/{NAMES[language]}.csv"):
        label = row["formality"].lower()
        yield example(label, row["prediction"], AUDIT_WEIGHT[label]) | {"group": row["prompt"]}
    style = data / "style"
    for text in lines(style / f"{language}-news.txt"):
        # What people are quoted as saying is often informal.
        if not re.search('["«“]', text):
            yield example("formal", text, OTHER_WEIGHT / 2)
    yield from incohesive(style, language)
    if language == "es":
        yield from spanish(style, data / "cocoa")
    else:
        yield from {"ar": arabic, "bn": bengali, "en": english, "fr": french}[language](style)


if __name__ == "__main__":
    for record in examples(Path(sys.argv[1]), sys.argv[2]):
        print(json.dumps(record, ensure_ascii=False))
