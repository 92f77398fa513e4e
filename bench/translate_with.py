"""Translates a file in a warm process, and prints the seconds that it took and the lines.

python3 -m bench.translate_with teinei|ctranslate2 MODEL FILE BEAM batch|single [LENGTH]
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

Translate = Callable[[list[str]], list[str]]


def teinei_engine(model: Path, beam: int) -> Translate:
    import teinei

    translator = teinei.Translator(model, lang="ja")
    return lambda texts: [
        result.text for result in translator.translate(texts, "polite", beam=beam, control="tag")
    ]


def ctranslate2_engine(model: Path, beam: int, single: bool, length: int) -> Translate:
    # Its converters would load these, and their memory would count against it.
    sys.modules.update(dict.fromkeys(["torch", "transformers"]))  # type: ignore[arg-type]
    import ctranslate2
    import sentencepiece

    source = sentencepiece.SentencePieceProcessor(str(model / "source.spm"))
    # Its best settings on two cores: a worker on each for batches, both on one sentence.
    threads = {"inter_threads": 1 if single else 2, "intra_threads": 2 if single else 1}
    translator = ctranslate2.Translator(str(model / "ct2"), compute_type="int8", **threads)

    def translate(texts: list[str]) -> list[str]:
        pieces = [["<polite>", *row, "</s>"] for row in source.encode(texts, out_type=str)]
        results = translator.translate_batch(
            pieces, max_batch_size=64, beam_size=beam, max_decoding_length=length or 256
        )
        return ["".join(result.hypotheses[0]).replace("▁", " ") for result in results]

    return translate


def main(engine: str, model: str, file: str, beam: str, mode: str, length: str = "0") -> None:
    texts = Path(file).read_text().splitlines()
    single = mode == "single"
    if engine == "teinei":
        translate = teinei_engine(Path(model), int(beam))
    else:
        translate = ctranslate2_engine(Path(model), int(beam), single, int(length))
    translate(texts[:2])
    start = time.perf_counter()
    found = [translate([text])[0] for text in texts] if single else translate(texts)
    print(time.perf_counter() - start, *found, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
