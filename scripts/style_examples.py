"""Turns the public corpora that models/README.md lists into training examples for one language."""

import json
import math
import random
import re
from collections.abc import Iterator
from pathlib import Path

from scripts.corpora import cells, lines, table

NAMES = {"ar": "arabic", "bn": "bengali", "en": "english", "es": "spanish", "fr": "french"}
NEWS = ["ar", "bn", "de", "en", "es", "fr", "hi", "it", "ko", "nl", "pt"]
# The paper's labels are the target; the other corpora teach words and short texts.
OTHER_WEIGHT = 0.045

Example = dict[str, str | float]
chance = random.Random(1)


def example(label: str, text: str, weight: float = OTHER_WEIGHT) -> Example:
    return {"label": label, "text": text, "weight": weight}


def repunctuated(text: str) -> str:
    """Punctuation that says nothing of the corpus: none, or a sentence's usual marks."""
    words = re.sub(r"https?://\S+|[@#]\S+|[^\w\s]", " ", text).split()
    if chance.random() < 0.5:
        return " ".join(words)
    return " ".join(word + "،" * (chance.random() < 0.08) for word in words) + "."


def graded(text: str, score: float, weight: float) -> Example:
    return example("formal" if score >= 0.5 else "informal", text, weight) | {"score": score}


def english(style: Path) -> Iterator[Example]:
    for score, _, text in cells(style / "en-pavlick.tsv"):
        yield graded(text, 1 / (1 + math.exp(0.2 - float(score))), 1.5)
    for text in lines(style / "en-chat.txt"):
        yield example("informal", text, OTHER_WEIGHT / 3)


def french(style: Path, cocoa: Path) -> Iterator[Example]:
    for name, score in (("formal", 0.4), ("informal", 0.05)):
        for text in lines(cocoa / f"en-fr/{name}.txt"):
            yield graded(text, score, 0.15)
    spoken = [row[2] for row in cells(style / "fr-spoken-stories.tsv")[1:]]
    for text in lines(style / "fr-chat.txt") + spoken:
        yield example("informal", text[0].upper() + text[1:], OTHER_WEIGHT / 3)
    for row in cells(style / "fr-written.tsv")[1:]:
        yield example("formal", row[2], OTHER_WEIGHT / 3)


def spanish(style: Path, cocoa: Path) -> Iterator[Example]:
    spoken = [row[2] for row in cells(style / "es-spoken.tsv")[1:]]
    for text in spoken + lines(cocoa / "en-es/informal.txt"):
        yield example("informal", text, 2 * OTHER_WEIGHT)
    for text in lines(cocoa / "en-es/formal.txt"):
        yield graded(text, 0.5, 2 * OTHER_WEIGHT)
    for row in cells(style / "es-written.tsv")[1:]:
        yield example("formal", row[2], OTHER_WEIGHT / 2)


def arabic(style: Path) -> Iterator[Example]:
    classes = lines(Path(__file__).parent.parent / "data/style/ar.tsv")
    dialect = {word for row in classes if "\tSlang\t" in row for word in row.split()}
    for row in table(style / "ar-arsarcasm.train.csv"):
        # Many tweets labelled MSA hold dialect words, which the paper calls informal.
        standard = row["dialect"] == "msa" and dialect.isdisjoint(row["tweet"].split())
        label = "formal" if standard else "informal"
        yield example(label, repunctuated(row["tweet"]), 0.12 if label == "formal" else 0.3)
    for text in chance.sample(lines(style / "ar-levantine.txt.gz"), 4000):
        yield example("informal", repunctuated(text), 0.2)


def bengali(style: Path) -> Iterator[Example]:
    for line in lines(style / "bn-informal.jsonl"):
        pair = json.loads(line)
        votes = [annotation["formal_sent"] for annotation in pair["annotations"]]
        for name in ("candidate_0", "candidate_1"):
            share = (votes.count(name) + votes.count("Equal") / 2) / len(votes)
            yield graded(pair[name], share, OTHER_WEIGHT)


def code(words: list[str]) -> str:
    shapes = ["{}({}, {});", "if ({} == {}) {{ return {}; }}", '<{} {}="{}">', "{}_{} = {}[0]"]
    shapes += ["def {}({}): return {}", "SELECT {} FROM {} WHERE {} = 1;", '{{"{}": [{}, {}]}}']
    count = chance.randrange(1, 6)
    return " ".join(chance.choice(shapes).format(*chance.sample(words, 3)) for _ in range(count))


def incohesive(style: Path, language: str) -> Iterator[Example]:
    own = lines(style / f"{language}-news.txt")
    names = re.findall(r"[a-z]{2,8}", (style / "en-news.txt").read_text())
    for _ in range(150):
        words = chance.choice(own).split()[: chance.randrange(1, 8)]
        yield example("incohesive", " ".join(words * chance.randrange(6, 20)), 0.25)
        yield example("incohesive", code(names), 0.25)
    for _ in range(40):
        yield example("incohesive", f"```\n{code(names)}\n```", 0.25)
        yield example("incohesive", chance.choice(".-_~/0+") * chance.randrange(8, 60), 0.25)
    for other in NEWS:
        if other != language:
            for text in chance.sample(lines(style / f"{other}-news.txt"), 60):
                yield example("incohesive", text, 0.25)


def examples(data: Path, language: str) -> Iterator[Example]:
    chance.seed(1)
    for row in table(data / f"audit/{NAMES[language]}.csv"):
        label = row["formality"].lower()
        yield example(label, row["prediction"], 1.0) | {"group": row["prompt"]}
    style = data / "style"
    # What people are quoted as saying is often informal.
    news = [text for text in lines(style / f"{language}-news.txt") if not re.search('["«“]', text)]
    others = [
        example("formal", text, 0.2 if language == "ar" else OTHER_WEIGHT / 2) for text in news
    ]
    if language in ("es", "fr"):
        others += (spanish if language == "es" else french)(style, data / "cocoa")
    else:
        others += {"ar": arabic, "bn": bengali, "en": english}[language](style)
    yield from others
    yield from incohesive(style, language)
    # A few ordinary words are not incohesive.
    for label in ("formal", "informal"):
        of_label = [str(other["text"]) for other in others if other["label"] == label]
        for text in chance.choices(of_label, k=700):
            words = re.sub(r"[,.!?।،]", "", text).split()[: chance.randrange(1, 7)]
            if words:
                stop = chance.choice(["", "।" if language == "bn" else ".", ".", "!", "?"])
                yield graded(" ".join(words) + stop, 0.7 if label == "formal" else 0.3, 0.04)
