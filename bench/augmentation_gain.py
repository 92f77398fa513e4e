"""What `tag --augment` gains, by two small models that differ in nothing else."""

from pathlib import Path

from bench.paper_tables import LEVELS, labels, translate
from bench.program import print_table, share, teinei
from bench.timing import save
from bench.translation_accuracy import score
from scripts.corpora import cells

SHAPE = "--width 128 --heads 2 --feed-forward 512 --encoder-layers 2 --decoder-layers 1"
RUN = "--vocabulary 4000 --steps 800 --learning-rate 0.008 --dropout 0 --threads 1"


def main(data: Path) -> None:
    work = Path(".cache/bench/augmentation")
    work.mkdir(parents=True, exist_ok=True)
    pairs = ["\t".join(row) for row in cells(data / "parallel/tatoeba.train.tsv.gz")]
    rest = teinei("tag", stdin=(pair for i, pair in enumerate(pairs) if i % 6))
    sources, references = map(list, zip(*cells(data / "parallel/tatoeba.test.tsv"), strict=True))
    rows = []
    for name, options in (("plain", []), ("augmented", ["--augment"])):
        corpus = save(work / f"{name}.tsv", rest + teinei("tag", *options, stdin=pairs[::6]))
        teinei("train", "translator", corpus, *SHAPE.split(), *RUN.split(), "-o", work / name)
        own = translate(work / name, sources, labels(references), "tag")
        row = [name, f"{score([{'text': text} for text in own], references)['bleu']:.1f}"]
        for level in LEVELS:
            found = labels(translate(work / name, sources, [level] * len(sources), "tag"))
            row.append(f"{share(label == level for label in found):.1%}")
        rows.append(row)
    print_table(["corpus", "BLEU", *(f"{level} tag obeyed" for level in LEVELS)], rows)
