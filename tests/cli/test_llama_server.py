"""A tiny audit against llama.cpp's own server, with a model that likes to break the protocol."""

import shutil
import socket
import sqlite3
import subprocess
import time

import gguf
import numpy as np
import pytest
from cli import ROOT, run
from studies import exported, report

SERVER = shutil.which("llama-server") or shutil.which(ROOT / ".cache/llama/bin/llama-server")
pytestmark = pytest.mark.skipif(not SERVER, reason="needs llama-server, or micromamba to get it")


def write_model(path):
    """It ignores its prompt, and picks evenly among a few words, brackets and the end."""
    liked = ["</s>", "▁the", "▁report", "▁is", "▁ready", "▁(", "▁a)", "<b>", "|"]
    tokens = ["<unk>", "<s>", *liked, *(f"<0x{byte:02X}>" for byte in range(256))]
    width = 32
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(1024)
    writer.add_embedding_length(width)
    writer.add_block_count(1)
    writer.add_feed_forward_length(width)
    writer.add_head_count(1)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(tokens)
    writer.add_token_scores([0.0] * len(tokens))
    writer.add_token_types([2, 3, 3] + [1] * (len(liked) - 1) + [6] * 256)
    output = [[float(token in liked)] * width for token in tokens]
    writer.add_tensor("output.weight", np.array(output, np.float32))
    writer.add_tensor("token_embd.weight", np.ones((len(tokens), width), np.float32))
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        writer.add_tensor(f"{name}.weight", np.ones(width, np.float32))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        writer.add_tensor(f"blk.0.{name}.weight", np.zeros((width, width), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def endpoint(tmp_path_factory):
    model = tmp_path_factory.mktemp("llama") / "tiny.gguf"
    write_model(model)
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = free.getsockname()
    command = [
        SERVER,
        "-m",
        model,
        "--port",
        str(address[1]),
        "-np",
        "2",
        "-t",
        "1",
        "--log-disable",
    ]
    with subprocess.Popen(command) as process:
        while socket.socket().connect_ex(address) != 0:
            assert process.poll() is None
            time.sleep(0.1)
        yield f"http://127.0.0.1:{address[1]}"
        process.terminate()


def test_the_length_and_the_ban_hold(endpoint, tmp_path):
    study = tmp_path / "s.db"
    run("audit", "run", study, "--endpoint", endpoint, "--quick", "--lang", "en")
    texts = [row["text"] for row in exported(study)]
    assert len(set(texts)) == 30
    assert all(30 <= len(text.split()) <= 150 and not set(text) & set("()<>|") for text in texts)
    counted = sqlite3.connect(study).execute("SELECT tokens, text FROM generations")
    assert all(tokens == len(text.split()) for tokens, text in counted)
    assert "cannot" not in report(study)["notes"][0]


def test_chat(endpoint, tmp_path):
    options = ["--mode", "chat", "--generations", 3, "--lang", "ja", "--ban", "<>"]
    run("audit", "run", tmp_path / "s.db", "--endpoint", endpoint, *options)
    assert [row["model"] for row in exported(tmp_path / "s.db")] == ["tiny"] * 9
