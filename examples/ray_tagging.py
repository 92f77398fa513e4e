"""Labels and tags the shards of an English-Japanese corpus on a Ray cluster.

python examples/ray_tagging.py SHARDS OUTPUT
"""

import sys
from typing import Any

import ray

import teinei


def tag(batch: dict[str, Any]) -> dict[str, list[str]]:
    pairs = [line.rstrip("\r").split("\t") for line in batch["text"]]
    # Ray gives each task one core.
    found = teinei.detect([pair[1] for pair in pairs], lang="ja", threads=1)
    labels = [detection.label for detection in found]
    sources = [
        pair[0] if label == "neutral" else f"<{label}> {pair[0]}"
        for pair, label in zip(pairs, labels, strict=True)
    ]
    return {"source": sources, "target": [pair[1] for pair in pairs], "label": labels}


if __name__ == "__main__":
    shards, output = sys.argv[1:]
    ray.data.read_text(shards).map_batches(tag, batch_size=10000).write_parquet(output)
