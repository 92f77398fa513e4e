"""The same jobs through the command line, Python and HTTP."""

import json
import re
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.request import urlopen

import teinei
from bench.program import TEINEI, print_table
from bench.timing import measure, save
from scripts.corpora import column

# A wrk script that posts the lines of a file in turn.
POSTS = """
local bodies, at = {}, 0
function init(arguments) for line in io.lines(arguments[1]) do bodies[#bodies + 1] = line end end
function request() at = at % #bodies + 1 return wrk.format("POST", nil, nil, bodies[at]) end
"""


@contextmanager
def serving() -> Iterator[tuple[str, int]]:
    with subprocess.Popen([TEINEI, "serve", "--port", "0"], stderr=subprocess.PIPE) as process:
        assert process.stderr
        try:
            yield process.stderr.readline().split()[-1].decode(), process.pid
        finally:
            process.terminate()


def load(url: str, bodies: list[str], clients: int, seconds: int, work: Path) -> str:
    script, file = save(work / "posts.lua", [POSTS]), save(work / "bodies", bodies)
    command = f"wrk -t1 -c{clients} -d{seconds} --timeout 60 --latency -s {script} {url} -- {file}"
    output = measure(command, runs=1).output
    rate, slowest = re.findall(r"(?:Requests/sec:|99%)\s+(\S+)", output)[::-1]
    return f"{float(rate):,.0f} a second, p99 {slowest}"


def fastest(work: Callable[[], object], runs: int) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def post(url: str, fields: dict[str, object]) -> bytes:
    with urlopen(url, json.dumps(fields, ensure_ascii=False).encode()) as reply:
        return bytes(reply.read())


def rows(url: str, japanese: list[str], english: list[str], work: Path) -> Iterator[list[str]]:
    jobs: list[tuple[str, str, str, Callable[..., object], list[str], int]] = [
        ("detect", "lang", "ja", teinei.detect, japanese, 10000),
        ("rewrite", "to", "polite", teinei.rewrite, japanese, 10000),
        ("translate", "formality", "polite", teinei.Translator().translate, english, 200),
    ]
    for job, option, value, function, texts, usual in jobs:
        for count in (1, usual, 10 * usual):
            some, runs = texts[:count], 20 if count == 1 else 1
            command = f"{TEINEI} {job} --{option} {value} --format jsonl"
            seconds = [
                measure(f"{command} {save(work / 'lines.txt', some)}", runs).seconds,
                fastest(partial(function, some, **{option: value}), runs),
                fastest(partial(post, f"{url}/v1/{job}", {"text": some, option: value}), runs),
            ]
            yield [
                f"`{job}`, {count:,}",
                *(f"{1000 * spent:,.{2 * (count == 1)}f}" for spent in seconds),
            ]


def main(data: Path, work: Path, share: float) -> None:
    japanese = column(data / "parallel/tatoeba.train.tsv.gz", 1)
    english = column(data / "parallel/tatoeba.test.tsv", 0)
    with serving() as (url, _):
        header = ["milliseconds for so many lines", "command", "Python", "HTTP"]
        print_table(header, rows(url, japanese, english, work))
        each = fastest(lambda: [teinei.detect(text, lang="ja") for text in japanese[:20000]], 2)
        print(f"\nOne `detect` call in Python, on average: {each * 50:.0f} µs")
        bodies = [json.dumps({"text": text, "lang": "ja"}) for text in japanese[:20000]]
        print("Detections by 16 clients:", load(f"{url}/v1/detect", bodies, 16, 4, work))
        bodies = [json.dumps({"text": text, "formality": "polite"}) for text in english]
        print("Translations by 16 clients:", load(f"{url}/v1/translate", bodies, 16, 4, work))
