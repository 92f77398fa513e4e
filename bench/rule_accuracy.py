"""Detection and rewriting against people's labels and translations."""

import json
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.program import f1, print_table, share, teinei
from scripts.corpora import cells, column, lines, table

LEVELS = ["informal", "polite", "formal"]


def japanese_rows(data: Path, methods: dict[str, list[object]]) -> Iterator[list[str]]:
    diet = cells(data / "japanese/diet-levels.tsv")
    keico = [(row["本文"], row["Level"] != "4") for row in table(data / "japanese/keico.csv")]
    cocoa = [(text, True) for text in lines(data / "cocoa/en-ja/formal.txt")]
    cocoa += [(text, False) for text in lines(data / "cocoa/en-ja/informal.txt")]
    for name, options in methods.items():
        row = [name]
        for labelled in (cocoa, keico):
            found = teinei("detect", "--lang", "ja", *options, stdin=[text for text, _ in labelled])
            pairs = zip(found, labelled, strict=True)
            row.append(f"{share((got in LEVELS[1:]) == due for got, (_, due) in pairs):.1%}")
        found = teinei("detect", "--lang", "ja", *options, stdin=[text for text, _ in diet])
        found = [label.replace("neutral", "informal") for label in found]
        scores = [f1(level, [label for _, label in diet], found) for level in LEVELS]
        yield row + [f"{score:.2f}" for score in scores] + [f"{sum(scores) / 3:.3f}"]


def japanese(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        paper = Path(folder) / "paper.bin"
        steps = ["--label-with", "feely2019", "--drop-neutral", "--features", "word-trigrams"]
        teinei("train", "classifier", data / "parallel/tatoeba.train.tsv.gz", *steps, "-o", paper)
        methods: dict[str, list[object]] = {
            name: ["--method", name] for name in ("grammar", "model", "feely2019")
        }
        methods["the paper's classifier"] = ["--model", paper]
        header = ["method", "CoCoA-MT", "KeiCO", *(f"Diet {level}" for level in LEVELS), "macro-F1"]
        print_table(header, japanese_rows(data, methods))
    unseen = {
        "Tatoeba test": column(data / "parallel/tatoeba.test.tsv", 1),
        "FLORES": column(data / "parallel/flores.test.tsv", 1),
        "Kyoto": column(data / "parallel/kyoto.tsv.gz", 1)[::30],
        "Diet": column(data / "japanese/diet-levels.tsv", 0),
    }
    rows = []
    for name, texts in unseen.items():
        rules, model = (teinei("detect", "--method", m, stdin=texts) for m in ("grammar", "model"))
        rows.append([name, f"{share(a == b for a, b in zip(rules, model, strict=True)):.1%}"])
    print_table(["text", "`model` agrees with `grammar`"], rows)


def rewriting(data: Path) -> None:
    folder = data / "cocoa/en-ja"
    rows = []
    for level, source, target in [
        ("informal", "formal", "informal"),
        ("polite", "informal", "formal"),
    ]:
        sources = lines(folder / f"{source}.txt")
        outputs = teinei("rewrite", "--to", level, stdin=sources)
        scoring = ["score", "--lang", "ja", "--ref", folder / f"{target}.txt", "--format", "json"]
        marked = zip(sources, outputs, lines(folder / f"{target}.annotated.txt"), strict=True)
        gained = share(
            phrase in output
            for text, output, reference in marked
            for phrase in re.findall(r"\[F\](.*?)\[/F\]", reference)
            if phrase not in text
        )
        rows.append(
            [
                level,
                f"{json.loads(teinei(*scoring, stdin=outputs)[0])['bleu']:.1f}",
                f"{gained:.1%}",
            ]
        )
    print_table(["CoCoA-MT to", "BLEU", "marked phrases gained"], rows)

    texts = column(data / "parallel/tatoeba.test.tsv", 1)
    polite = [
        t
        for t, label in zip(texts, teinei("detect", stdin=texts), strict=True)
        if label == "polite"
    ]
    back = teinei(
        "rewrite", "--to", "polite", stdin=teinei("rewrite", "--to", "informal", stdin=polite)
    )
    print(
        f"\nPolite Tatoeba test sentences that return: {share(map(str.__eq__, polite, back)):.1%}"
    )
    tests = table(data / "japanese/honorifics.test.csv")
    print(f"Honorifics test, same verb and kind: {share(map(honours_alike, tests)):.1%}")


def honours_alike(row: dict[str, str]) -> bool:
    """Whether the output has the target's kind of honorific, on the same everyday verb."""
    names = re.findall(r"は([^は。]+?)に敬語を使います", row["relationship"])
    options = [part for name in names for part in ("--honor", name)]
    both = teinei("rewrite", "--to", "formal", "--ending", "keep", *options, stdin=[row["source"]])
    both.append(row["target"])
    explained = teinei("detect", "--lang", "ja", "--explain", stdin=both)
    kinds = {tuple(re.findall(r"respectful|humble", line)) for line in explained}
    return len(kinds) == 1 and len(set(teinei("rewrite", "--to", "informal", stdin=both))) == 1


def address(data: Path) -> None:
    rows = []
    for language in ["de", "fr", "nl", "hi", "ko", "es", "it", "pt"]:
        folder = data / f"cocoa/en-{language}"
        outcomes = []
        for due in ("formal", "informal"):
            found = teinei(
                "detect", "--lang", language, "--source", folder / "en.txt", folder / f"{due}.txt"
            )
            # The rules were written from the other half of the lines.
            outcomes += [(label.replace("polite", "formal"), due) for label in found[1::2]]
        right = share(got == due for got, due in outcomes)
        wrong = share(got not in (due, "neutral") for got, due in outcomes)
        rows.append([language, f"{right:.1%}", f"{wrong:.1%}"])
    print_table(["CoCoA-MT with `--source`", "right", "wrong"], rows)
