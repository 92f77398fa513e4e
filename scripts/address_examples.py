"""The Japanese text that the bundled address classifier learns from."""

import subprocess
from pathlib import Path

from scripts.corpora import column, lines, table


def texts(data: Path, teinei: str) -> list[str]:
    found = column(data / "parallel/kyoto.tsv.gz", 1)[2::3]
    for name in ("parallel/tatoeba.train.tsv.gz", "parallel/jec.tsv", "parallel/ami.tsv"):
        found += column(data / name, 1)
    found += column(data / "japanese/asdc.tsv", 1)
    found += [row["本文"].replace("\n", " ") for row in table(data / "japanese/keico.csv")]
    found += lines(data / "cocoa/en-ja/formal.txt") + lines(data / "cocoa/en-ja/informal.txt")

    # The corpora are mostly plain, so rewritten copies supply the other levels.
    rewritten: list[str] = []
    for part, options in [
        (found[::3], ["--to", "polite"]),
        (found[1::6], ["--to", "formal", "--actor", "addressee"]),
        (found[2::3], ["--to", "formal", "--actor", "speaker"]),
    ]:
        command = [teinei, "rewrite", *options]
        rewritten += subprocess.check_output(command, input="\n".join(part), text=True).split("\n")
    return list(dict.fromkeys(found + rewritten))
