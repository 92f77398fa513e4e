"""Detecting, rewriting and checking beside their peers, as whole processes."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bench.program import TEINEI, print_table, teinei
from bench.timing import measure, save
from scripts.corpora import column, lines

TEXTLINT = ["textlint@14.8.4", "textlint-rule-no-mix-dearu-desumasu@6.0.4"]
PLAIN = {
    "できます。": "できる。",
    "されます。": "される。",
    "あります。": "ある。",
    "ありません。": "ない。",
    "なります。": "なる。",
    "ています。": "ている。",
    "ことです。": "ことである。",
    "ためです。": "ためだ。",
}


def train_fasttext(work: Path, name: str, rows: list[str], options: str) -> Path:
    if not (work / f"{name}.bin").exists():
        save(work / name, rows)
        command = f"fasttext supervised -input {work / name} -output {work / name} {options}"
        measure(f"{command} -bucket 200000 -epoch 2 -thread 2", runs=1)
    return work / f"{name}.bin"


def compare(job: str, ours: str, peer: str, theirs: str, count: int) -> list[str]:
    cost = measure(f"{TEINEI} {ours}", runs=2)
    row = [job, f"{count / cost.seconds:,.0f}", f"{cost.megabytes:.0f}"]
    if not peer:
        return [*row, "", ""]
    return [*row, peer, f"{measure(theirs, runs=1).seconds / cost.seconds:.1f}x"]


def rows(data: Path, work: Path) -> Iterator[list[str]]:
    short = column(data / "parallel/tatoeba.train.tsv.gz", 1)
    sample = short[:20000]
    split = measure(f"mecab -Owakati {save(work / 'sample.txt', sample)}", runs=1).output
    pairs = zip(teinei("detect", stdin=sample), split.splitlines(), strict=True)
    words = train_fasttext(work, "words", [f"__label__{a} {b}" for a, b in pairs], "-wordNgrams 3")
    for kind, texts in (
        ("short", short),
        ("long", column(data / "parallel/kyoto.tsv.gz", 1)[:60000]),
    ):
        file = save(work / "ja.txt", texts)
        pipe = f"mecab -Owakati {file} | fasttext predict {words} -"
        for method in ("grammar", "model"):
            ours = f"detect --method {method} {file}"
            yield compare(f"`detect`, {method}, {kind}", ours, "MeCab, fastText", pipe, len(texts))
        ours = f"rewrite --to polite {file}"
        yield compare(f"`rewrite`, {kind}", ours, "MeCab alone", f"mecab {file}", len(texts))

    news, chat = (lines(data / f"style/fr-{name}.txt") for name in ("news", "chat"))
    labelled = [f"__label__a {text}" for text in news] + [f"__label__b {text}" for text in chat]
    letters = train_fasttext(work, "letters", labelled, "-minn 2 -maxn 5")
    texts = (news + chat) * 20
    file = save(work / "fr.txt", texts)
    peer = f"fasttext predict {letters} {file}"
    yield compare("style, French", f"detect --scale style {file}", "fastText", peer, len(texts))
    yield compare("address, French", f"detect {file}", "", "", len(texts))
    catalogue = work / "ja.json"
    catalogue.write_text(json.dumps(dict(enumerate(short[:100000])), ensure_ascii=False))
    yield compare("`check`, 100,000 Japanese strings", f"check {catalogue}", "", "", 100000)


def plant(path: Path) -> list[str]:
    """Gives every fourth polite paragraph a plain ending, by rules that are not Teinei's."""
    text = path.read_text().split("\n")
    paragraphs = [
        (i, ending)
        for i, line in enumerate(text)
        for ending in PLAIN
        if line.endswith(ending) and not line.startswith(tuple("-*#>|<0123456789 /"))
    ][1::4]
    for i, ending in paragraphs:
        text[i] = text[i].removesuffix(ending) + PLAIN[ending]
    save(path, text)
    return [f"{path}:{i + 1}" for i, _ in paragraphs]


def textlint(data: Path, work: Path) -> None:
    if not (work / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", work, *TEXTLINT], check=True)
    docs = shutil.copytree(data / "catalogues/vue", work / "docs", dirs_exist_ok=True)
    planted = {place for path in sorted(docs.rglob("*.md")) for place in plant(path)}
    commands = {
        "Teinei": f"{TEINEI} check {docs}",
        "textlint": f"cd {work} && node_modules/.bin/textlint --rule no-mix-dearu-desumasu "
        "--format unix docs",
    }
    table = []
    for name, command in commands.items():
        cost = measure(command)
        found = set(re.findall(r"^(/\S+\.md:\d+):", cost.output, re.MULTILINE))
        counts = [f"{len(found & planted)} of {len(planted)}", len(found - planted)]
        table.append([name, *counts, f"{cost.seconds:.3f}", f"{cost.megabytes:.0f}"])
    print_table(["Vue's Japanese docs", "found", "false alarms", "seconds", "MB"], table)


def main(data: Path, work: Path, share: float) -> None:
    print_table(["job", "lines/s", "MB", "peer", "ratio"], rows(data, work))
    textlint(data, work)
    one = measure(f"echo 資料を拝見しました。 | {TEINEI} detect", runs=5)
    count = int(10_000_000 * share)
    many = measure(f"yes 資料を拝見しました。 | head -{count} | {TEINEI} detect --summary", runs=1)
    print(f"\nOne line: {1000 * one.seconds:.0f} ms. {count:,} lines: {many.megabytes:.0f} MB.")
