"""The server at overload, with bad requests mixed in, while its answers and memory are watched."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from urllib.error import HTTPError

from bench.interface_speed import load, post, serving
from scripts.corpora import column

BAD = ["{", '{"text": 1}', '{"text": "a", "beam": 999}', "[" * 5000, '{"text": "\\ud800"}']


def main(data: Path, work: Path, share: float) -> None:
    seconds = int(600 * share)
    english = column(data / "parallel/tatoeba.test.tsv", 0)
    bodies = [json.dumps({"text": text, "formality": "formal"}) for text in english] + BAD * 100
    with serving() as (url, process), ThreadPoolExecutor() as pool:
        due = {text: post(f"{url}/v1/translate", {"text": text}) for text in english[:50]}
        flood = pool.submit(
            load, f"{url}/v1/translate", sorted(bodies, key=hash), 300, seconds, work
        )
        answers = []
        megabytes: list[int] = []
        while not flood.done():
            text = english[len(megabytes) % len(due)]
            with suppress(HTTPError):
                answers.append(post(f"{url}/v1/translate", {"text": text}) == due[text])
            status = Path(f"/proc/{process}/status").read_text()
            megabytes.append(int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) // 1024)
            time.sleep(0.05)
        # The last requests of the flood are still in hand.
        time.sleep(3)
        answers += [post(f"{url}/v1/translate", {"text": text}) == due[text] for text in due]
    quarters = [megabytes[len(megabytes) * part // 4 - 1] for part in (1, 2, 3, 4)]
    print(f"\n{seconds} s with 300 clients: {flood.result()}; MB at each quarter: {quarters}")
    print(f"{answers.count(False)} of {len(answers)} sampled answers were wrong")
