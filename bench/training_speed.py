"""The trainer beside a plain PyTorch loop: the same model, Adam, and batches of like length."""

import os
import re
import subprocess
import tempfile
import time
from pathlib import Path

from bench.program import TEINEI, teinei
from bench.timing import save
from scripts.corpora import lines

BATCH_TOKENS = 2048
STEPS = 12


def plain_loop(pairs: list[list[str]]) -> float:
    import torch
    from transformers import MarianMTModel, MarianTokenizer

    torch.set_num_threads(len(os.sched_getaffinity(0)))
    tokenizer = MarianTokenizer.from_pretrained("models/en-ja")
    model = MarianMTModel.from_pretrained("models/en-ja").train()
    optimizer = torch.optim.Adam(model.parameters(), lr=1e-4, betas=(0.9, 0.98))
    encoded = [dict(tokenizer(source, text_target=target)) for source, target in pairs]
    encoded.sort(key=lambda one: (len(one["labels"]), len(one["input_ids"])))
    batches: list[list[dict[str, list[int]]]] = [[]]
    for one in encoded:
        longest = max(len(ids) for other in (*batches[-1], one) for ids in other.values())
        if longest * (len(batches[-1]) + 1) > BATCH_TOKENS:
            batches.append([])
        batches[-1].append(one)
    tokens, start = 0, time.perf_counter()
    for batch in batches[:: len(batches) // STEPS]:
        source, labels = (
            torch.nn.utils.rnn.pad_sequence([torch.tensor(one[name]) for one in batch], True, pad)
            for name, pad in (("input_ids", tokenizer.pad_token_id), ("labels", -100))
        )
        shifted = model.prepare_decoder_input_ids_from_labels(labels)
        logits = model(source, source != tokenizer.pad_token_id, decoder_input_ids=shifted).logits
        loss = torch.nn.functional.cross_entropy
        loss(logits.flatten(0, 1), labels.flatten(), label_smoothing=0.1).backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        optimizer.zero_grad()
        tokens += int((labels >= 0).sum())
    return tokens / (time.perf_counter() - start)


def main(data: Path, work: Path, share: float) -> None:
    corpus = teinei("tag", stdin=lines(data / "parallel/tatoeba.train.tsv.gz")[::10])
    with tempfile.TemporaryDirectory() as folder:
        command = [TEINEI, "train", "translator", str(save(work / "corpus.tsv", corpus))]
        command += f"--from en-ja --steps {STEPS} --batch-tokens {BATCH_TOKENS} -o {folder}".split()
        log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    ours = int(re.findall(r"(\d+) tokens/s", log)[0])
    theirs = plain_loop([line.split("\t") for line in corpus])
    print(f"\nTraining, target tokens/s: {ours}, PyTorch {theirs:.0f}: {ours / theirs:.1f}x")
