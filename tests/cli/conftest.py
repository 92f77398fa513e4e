import pytest
from cli import lines, run, write
from toy_corpus import TINY, pairs


@pytest.fixture(scope="session")
def tagged_corpus(tmp_path_factory):
    rows = [f"{english}\t{japanese}" for english, japanese, _ in pairs()]
    return write(tmp_path_factory.mktemp("corpus") / "tagged.tsv", lines("tag", stdin=rows))


@pytest.fixture(scope="session")
def tiny_model(tagged_corpus):
    folder = tagged_corpus.parent / "model"
    run("train", "translator", tagged_corpus, "-o", folder, *TINY, "--steps", 500)
    return folder
