"""Teinei's int8 engine beside CTranslate2's, on the same models."""

import json
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from bench.program import TEINEI, print_table, teinei
from bench.timing import measure, save
from scripts.corpora import cells

BUNDLED = Path("models/en-ja")
FULL_VOCABULARY = 60000


def write_full_size(folder: Path) -> None:
    """OPUS-MT's shape with random weights, which never end a sentence by themselves."""
    from transformers import MarianConfig, MarianMTModel

    shutil.copytree(BUNDLED, folder)
    pieces = json.loads((folder / "vocab.json").read_text())
    names = sorted(pieces, key=pieces.get)[:-1]
    names += [f"語{i}" for i in range(FULL_VOCABULARY - len(pieces))] + ["<pad>"]
    (folder / "vocab.json").write_text(json.dumps({name: i for i, name in enumerate(names)}))
    config = MarianConfig.from_pretrained(BUNDLED)
    shape = {"layers": 6, "attention_heads": 8, "ffn_dim": 2048}
    config.update(
        {f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in shape.items()}
    )
    config.update({"d_model": 512, "activation_function": "swish", "teinei_max_source_pieces": 200})
    config.vocab_size = config.decoder_vocab_size = FULL_VOCABULARY
    config.pad_token_id = config.decoder_start_token_id = FULL_VOCABULARY - 1
    MarianMTModel(config).save_pretrained(folder)


def write_without_shortcut(bundled: Path, folder: Path) -> None:
    """Teinei skips the logits of source-only pieces, which it knows by their bias."""
    from safetensors.numpy import load_file, save_file

    shutil.copytree(bundled, folder, dirs_exist_ok=True)
    weights = load_file(folder / "model.safetensors")
    weights["final_logits_bias"] = weights["final_logits_bias"].clip(min=-1000)
    save_file(weights, folder / "model.safetensors")


def prepare(work: Path) -> None:
    from ctranslate2.converters import TransformersConverter

    if not (work / "full-size/ct2").exists():
        write_full_size(work / "full-size")
    shutil.copytree(BUNDLED, work / "bundled", dirs_exist_ok=True)
    for name in ("bundled", "full-size"):
        if name == "bundled" or not (work / name / "ct2").exists():
            converter = TransformersConverter(str(work / name))
            converter.convert(str(work / name / "ct2"), quantization="int8", force=True)
    write_without_shortcut(work / "bundled", work / "bundled-all-logits")


def rows(data: Path, work: Path, share: float) -> Iterator[list[str]]:
    short, long = (cells(data / f"parallel/{name}.test.tsv") for name in ("tatoeba", "flores"))
    cases = [
        ("bundled", "short", short[:2000], "batch", 0),
        ("bundled-all-logits", "short", short[:2000], "batch", 0),
        ("bundled", "long", long[:500], "batch", 0),
        ("bundled", "short", short[:300], "single", 0),
        ("full-size", "short", short[: int(2000 * share)], "batch", 14),
        ("full-size", "long", long[: int(500 * share)], "batch", 40),
        ("full-size", "short", short[: int(100 * share)], "single", 14),
    ]
    for name, kind, pairs, mode, length in cases:
        source = save(work / "source.txt", [pair[0] for pair in pairs])
        reference = save(work / "reference.txt", [pair[1] for pair in pairs])
        if length:
            path = work / name / "config.json"
            path.write_text(json.dumps(json.loads(path.read_text()) | {"max_length": length + 1}))
        for beam in (1, 4):
            seconds, megabytes, bleu = [], [], []
            for engine in ("teinei", "ctranslate2"):
                arguments = f"{engine} {work / name} {source} {beam} {mode} {length}"
                cost = measure(f"{sys.executable} -m bench.translate_with {arguments}", runs=1)
                first, *found = cost.output.split("\n")[:-1]
                score = ["score", "--lang", "ja", "--ref", reference, "--format", "json"]
                seconds.append(float(first))
                megabytes.append(f"{cost.megabytes:.0f}")
                bleu.append(f"{json.loads(teinei(*score, stdin=found)[0])['bleu']:.1f}")
            yield [
                f"{name}, {len(pairs)} {kind}{', one at a time' * (mode == 'single')}",
                str(beam),
                " / ".join(f"{len(pairs) / spent:.1f}" for spent in seconds),
                f"{seconds[1] / seconds[0]:.1f}x",
                " / ".join(megabytes),
                "" if length else " / ".join(bleu),
            ]


def main(data: Path, work: Path, share: float) -> None:
    prepare(work)
    header = ["Teinei / CTranslate2", "beam", "sentences/s", "ratio", "MB", "BLEU"]
    print_table(header, rows(data, work, share))
    cold = measure(f"echo 'Please wait here.' | {TEINEI} translate --formality formal", runs=5)
    print(f"\nThe first translation from a cold start: {1000 * cold.seconds:.0f} ms")
    source = save(
        work / "source.txt", [row[0] for row in cells(data / "parallel/tatoeba.test.tsv")]
    )
    command = f"{TEINEI} translate {source} --formality polite --control"
    bare, checked = (measure(f"{command} {control}").seconds for control in ("tag", "full"))
    print(f"Checking and repairing the level: {checked / bare - 1:+.0%} time")
