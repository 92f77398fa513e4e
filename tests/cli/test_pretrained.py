"""Models as others publish them: other weight files, and the hub."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest
import torch
from cli import error, lines, run
from huggingface_hub import try_to_load_from_cache
from mock_server import mock
from sentencepiece import SentencePieceTrainer
from transformers import (
    M2M100Config,
    M2M100ForConditionalGeneration,
    M2M100Tokenizer,
    MarianConfig,
    MarianMTModel,
    MarianTokenizer,
)

SOURCES = ["I send the map today.", "I see the book later.", "I return the photo."]


@pytest.fixture
def pickled(tiny_model, tmp_path):
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    (folder / "model.safetensors").unlink()
    return folder


@pytest.mark.parametrize("zipped", [True, False])
def test_pytorch_files(tiny_model, pickled, zipped):
    weights = MarianMTModel.from_pretrained(tiny_model).state_dict()
    path = pickled / "pytorch_model.bin"
    torch.save(weights, path, _use_new_zipfile_serialization=zipped)
    command = ["translate", "--formality", "polite", "--model"]
    assert lines(*command, pickled, stdin=SOURCES) == lines(*command, tiny_model, stdin=SOURCES)
    path.write_bytes(path.read_bytes()[:-3000])
    assert "pytorch_model.bin" in error(*command, pickled)


def test_code_in_a_pickle_is_not_run(pickled, tmp_path):
    class Call:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    torch.save({"model.shared.weight": Call()}, pickled / "pytorch_model.bin")
    assert "plain tensors" in error("translate", "--model", pickled)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("beam", [1, 4])
def test_a_full_size_model_equals_transformers(tiny_model, pickled, beam):
    config = MarianConfig.from_pretrained(tiny_model)
    shape = {"layers": 6, "attention_heads": 8, "ffn_dim": 2048}
    config.update(
        {f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in shape.items()}
    )
    config.update({"d_model": 512, "activation_function": "swish", "init_std": 0.08})
    config.update({"max_length": 12, "forced_eos_token_id": None})
    torch.manual_seed(1)
    model = MarianMTModel(config).eval()
    tokenizer = MarianTokenizer.from_pretrained(tiny_model)
    # Only its ordinary target pieces can be told apart in the text.
    ordinary = [
        piece for piece in tokenizer.get_vocab() if not piece.isascii() and "▁" not in piece
    ]
    model.final_logits_bias.fill_(-100)[0, tokenizer.convert_tokens_to_ids(ordinary)] = 0
    model.save_pretrained(pickled)
    ids = model.generate(**tokenizer(SOURCES, return_tensors="pt", padding=True), num_beams=beam)
    options = ["--precision", "float32", "--beam", beam, "--control", "tag"]
    found = lines("translate", "--model", pickled, *options, stdin=SOURCES)
    assert found == tokenizer.batch_decode(ids, skip_special_tokens=True) and len(set(found)) > 1


@pytest.mark.parametrize(("beam", "lang"), [(1, "ja"), (4, "ja"), (4, "de")])
def test_m2m100_equals_transformers(tmp_path, beam, lang):
    texts = iter(SOURCES + [f"word{i}" for i in range(2000)])
    SentencePieceTrainer.train(
        sentence_iterator=texts,
        model_prefix=tmp_path / "m",
        model_type="bpe",
        vocab_size=1000,
        character_coverage=1,
    )
    learned = [row.split()[0] for row in (tmp_path / "m.vocab").read_text().splitlines()]
    pieces = ["<s>", "<pad>", "</s>", "<unk>", *learned[3:]]
    (tmp_path / "m.json").write_text(json.dumps({piece: i for i, piece in enumerate(pieces)}))
    tokenizer = M2M100Tokenizer(tmp_path / "m.json", str(tmp_path / "m.model"), src_lang="en")
    shape = {"layers": 3, "attention_heads": 2, "ffn_dim": 256}
    sides = {f"{side}_{key}": n for side in ("encoder", "decoder") for key, n in shape.items()}
    search = {"max_length": 12, "early_stopping": True, "num_beams": 4}
    torch.manual_seed(1)
    model = M2M100ForConditionalGeneration(
        M2M100Config(vocab_size=len(pieces) + 108, d_model=128, init_std=0.2, **sides, **search)
    ).eval()
    # As they start, all norms are alike, and a mix-up among them would not show.
    for name, parameter in model.named_parameters():
        if "layer_norm" in name:
            parameter.data += 0.3 * torch.randn_like(parameter)
    model.model.shared.weight.data *= 0.2
    model.model.shared.weight.data[len(pieces) :] *= 0.5
    model.save_pretrained(tmp_path / "model")
    tokenizer.save_pretrained(tmp_path / "model")
    batch = tokenizer(SOURCES, return_tensors="pt", padding=True)
    ids = model.generate(**batch, num_beams=beam, forced_bos_token_id=tokenizer.get_lang_id(lang))
    options = ["--precision", "float32", "--beam", beam, "--control", "tag", "--lang", lang]
    found = lines("translate", "--model", tmp_path / "model", *options, stdin=SOURCES)
    assert (
        found == tokenizer.batch_decode(ids[:, 2:], skip_special_tokens=True)
        and len(set(found)) > 1
    )


def test_a_download_resumes_and_becomes_the_default(tiny_model, tmp_path):
    ranges = []

    def hub(request):
        path = tiny_model / request.path.split("/")[-1]
        if request.headers["Authorization"] != "Bearer hf_x" or not path.exists():
            return 404, b""
        content = path.read_bytes()
        headers = {"ETag": f'"{hashlib.sha256(content).hexdigest()}"', "X-Repo-Commit": "c" * 40}
        if wanted := request.headers["Range"]:
            ranges.append(wanted)
            return 206, content[int(wanted[6:-1]) :], headers
        cut = 1000 if path.suffix == ".safetensors" else None
        return 200, content[:cut], headers | {"Content-Length": len(content)}

    home = {"HF_HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    assert "HF_HUB_OFFLINE" in error("translate", "--model", "some/toy", env=home)
    with mock(hub) as url:
        online = {"HF_ENDPOINT": url, "HF_TOKEN": "hf_x", "HF_HUB_OFFLINE": "0"}
        run("models", "get", "some/toy", env=home | online)
    assert ranges == ["bytes=1000-"]
    command = ["translate", "--formality", "polite"]
    assert lines(*command, stdin=SOURCES[:1], env=home) == ["今日地図を送ります。"]
    assert "some/toy" in next(line for line in lines("models", env=home) if "default)" in line)

    cached = Path(try_to_load_from_cache("some/toy", "config.json", tmp_path / "hub"))
    assert cached.read_bytes() == (tiny_model / "config.json").read_bytes()
