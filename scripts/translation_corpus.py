"""Prints the bundled translator's corpus as TSV: python3 -m scripts.translation_corpus DATA SEED"""

import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from scripts.corpora import cells, lines

Pair = tuple[str, str]

# What `translate` puts in the place of placeholders, tags and URLs.
STAND_INS = "XYZQ"
COCOA_HELD_OUT_EVERY = 5
ENGLISH_NOUN = re.compile(r"(?:\b(?:[Tt]he|[Aa]n?|[Tt]his|[Mm]y|[Yy]our) )?\b([A-Za-z]{3,}|\d+)\b")
JAPANESE_NOUN = re.compile(r"[ァ-ヶー]{2,}|[0-9０-９]+|[一-龥々]+(?=[をがはにのへともで])")
NUMBER_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ENGLISH_NUMBER = re.compile(rf"(?<![\w,.:$-])(\d+|{'|'.join(NUMBER_WORDS)})(?=[ ?!]|\.$)")
JAPANESE_NUMBER = re.compile(r"[0-9０-９一二三四五六七八九十百千万]+つ?")
CONTRACTIONS = {"n't": " not", "'re": " are", "'ll": " will", "I'm": "I am", "'ve": " have"}


def pairs(path: Path) -> list[Pair]:
    return [(row[0], row[1]) for row in cells(path) if len(row) > 1]


def sentence_pairs(english: str, japanese: str) -> list[Pair]:
    """The translator sees one sentence at a time, so split a pair where both sides agree."""
    left = re.split(r"(?<=[.?!]) +(?=[A-Z])", english.strip())
    right = [part.strip() for part in re.split(r"(?<=[。？！])", japanese) if part.strip()]
    return list(zip(left, right, strict=True)) if len(left) == len(right) else [(english, japanese)]


def cocoa(folder: Path) -> Iterator[Pair]:
    for register in ("formal", "informal"):
        rows = zip(lines(folder / "en.txt"), lines(folder / f"{register}.txt"), strict=True)
        for index, pair in enumerate(rows):
            if index % COCOA_HELD_OUT_EVERY != 0:
                yield from sentence_pairs(*pair)


def noun_dictionary(corpus: list[Pair]) -> dict[str, str]:
    """English words and the Japanese nouns that nearly always come with them (Dice over 0.5)."""
    english: Counter[str] = Counter()
    japanese: Counter[str] = Counter()
    together: Counter[Pair] = Counter()
    for source, target in corpus:
        words, nouns = set(ENGLISH_NOUN.findall(source)), set(JAPANESE_NOUN.findall(target))
        english.update(words)
        japanese.update(nouns)
        together.update((word, noun) for word in words for noun in nouns)
    return {
        word: noun
        for (word, noun), count in sorted(together.items())
        if count >= 3 and 4 * count > english[word] + japanese[noun]
    }


def with_stand_ins(pair: Pair, dictionary: dict[str, str]) -> Pair | None:
    """Teaches the model to copy a stand-in to where its noun would go."""
    source, target = pair
    letters = list(STAND_INS)
    for match in ENGLISH_NOUN.finditer(pair[0]):
        noun = dictionary.get(match[1])
        alone = noun and source.count(match[0]) == target.count(noun) == 1
        if letters and noun and alone and noun in JAPANESE_NOUN.findall(target):
            letter = letters.pop(0)
            source, target = source.replace(match[0], letter), target.replace(noun, letter)
    return (source, target) if source != pair[0] else None


def with_other_number(pair: Pair, chance: random.Random) -> Pair | None:
    """Teaches the model to copy any number, which is also what stands in for a count."""
    source, target = pair
    english, japanese = ENGLISH_NUMBER.findall(source), JAPANESE_NUMBER.findall(target)
    if len(english) != 1 or len(japanese) != 1 or re.search("o'clock|月|時(?!間)", source + target):
        return None
    value = NUMBER_WORDS.index(english[0]) + 2 if english[0].isalpha() else int(english[0])
    spelled = japanese[0].removesuffix("つ")
    if not spelled.isdigit():
        spelled = str("一二三四五六七八九十".find(spelled) + 1) if len(spelled) == 1 else "0"
    if int(spelled) != value:
        return None
    other = chance.randrange(1800, 2040) if value > 1000 else chance.randrange(11, 100)
    other = chance.randrange(100, 1000) if chance.random() < 0.15 else other
    counter = "個" if japanese[0].endswith("つ") else ""
    return ENGLISH_NUMBER.sub(str(other), source), target.replace(japanese[0], f"{other}{counter}")


def retyped(pair: Pair, chance: random.Random) -> Pair:
    """The English side as people also type it."""
    source, target = pair
    kind = chance.randrange(4)
    if kind == 0:
        return source.lower(), target
    if kind == 1:
        return source.rstrip(".?!"), target
    if kind == 2:
        return source.lower().replace("'", "").rstrip("."), target
    if not re.search(r"(?i)can't|won't|ain't|\?", source):
        for short, long in CONTRACTIONS.items():
            source = source.replace(short, long)
    return source.rstrip(".") + ("!" if source.endswith(".") else ""), target


def corpus(data: Path, seed: int) -> list[Pair]:
    chance = random.Random(seed)
    folder = data / "parallel"
    tatoeba = pairs(folder / "tatoeba.train.tsv.gz")
    everyday = tatoeba + pairs(folder / "jec.tsv")
    kyoto = [
        pair
        for pair in pairs(folder / "kyoto.tsv.gz")
        if 30 < len(pair[0]) < 130 and pair[1].endswith("。") and "(" not in pair[0]
    ]
    dictionary = noun_dictionary(everyday)
    copied = [with_stand_ins(pair, dictionary) for pair in chance.sample(everyday, 16000)]
    copied += [with_other_number(pair, chance) for pair in everyday]
    found = everyday + pairs(folder / "ami.tsv") + chance.sample(kyoto, 4000)
    found += 2 * list(cocoa(data / "cocoa/en-ja"))
    found += [pair for pair in copied if pair]
    found += [retyped(pair, chance) for pair in chance.sample(tatoeba, 8000)]
    tests = ("tatoeba.dev.tsv", "tatoeba.test.tsv", "flores.test.tsv")
    measured = {side for name in tests for pair in pairs(folder / name) for side in pair}
    return [pair for pair in found if measured.isdisjoint(pair)]


if __name__ == "__main__":
    rows = corpus(Path(sys.argv[1]), int(sys.argv[2]))
    sys.stdout.writelines("\t".join(pair) + "\n" for pair in rows)
