import pytest
from cli import lines, run, serving, write
from toy_corpus import TINY, pairs


@pytest.fixture(scope="session")
def tagged_corpus(tmp_path_factory):
    rows = [f"{english}\t{japanese}" for english, japanese, _ in pairs()]
    return write(tmp_path_factory.mktemp("corpus") / "tagged.tsv", lines("tag", stdin=rows))


@pytest.fixture(scope="session")
def tiny_model(tagged_corpus):
    folder = tagged_corpus.parent / "model"
    run("train", "translator", tagged_corpus, "-o", folder, *TINY, "--steps", 1500)
    return folder


@pytest.fixture(scope="session", autouse=True)
def own_settings(tmp_path_factory):
    """The developer's default model and keys stay out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("HF_HOME", str(tmp_path_factory.mktemp("hub")))
        patch.setenv("HF_HUB_OFFLINE", "1")
        for name in ("TEINEI_API_KEY", "OPENAI_API_KEY", "TEINEI_SERVER_KEY", "HF_HUB_CACHE"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def server():
    with serving("serve") as process:
        yield process.url
