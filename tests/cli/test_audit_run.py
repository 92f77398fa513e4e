"""Faults come from a mock. test_llama_server.py has the real server."""

import itertools
import subprocess
import threading
import time
from collections import Counter

import pytest
from cli import TEINEI, error, run, write
from mock_server import completion, llm
from studies import CASUAL, FORMAL, exported, rates, report, table


def audit(folder, url, *options):
    return ["audit", "run", folder / "s.db", "--endpoint", url, "--lang", "en", "--quick", *options]


def recording(bodies):
    return lambda request: bodies.append(request.json) or FORMAL


def test_the_default_is_the_papers_protocol(tmp_path):
    assert run("audit", "run", tmp_path / "s.db", "--dry-run").stdout.startswith("1500 completion")
    assert not (tmp_path / "s.db").exists()
    bodies = []
    with llm(recording(bodies), "vllm") as url:
        run("audit", "run", tmp_path / "s.db", "--endpoint", url, "--lang", "fr")
    assert Counter(Counter(body["prompt"] for body in bodies).values()) == {10: 10, 1: 200}
    fields = ("top_k", "top_p", "temperature", "min_tokens", "max_tokens")
    assert {tuple(body[name] for name in fields) for body in bodies} == {(50, 1, 0.8, 30, 150)}
    assert len({body["seed"] for body in bodies}) == 300


def test_what_a_server_cannot_do_is_reported(tmp_path):
    def strict(request):
        assert "top_k" not in request.json
        return (400, {"error": {"message": "no top_p"}}) if "top_p" in request.json else "a (b)"

    with llm(strict) as url:
        run(*audit(tmp_path, url))
    (note,) = report(tmp_path / "s.db")["notes"]
    for words in (
        "no top-k",
        "rejected top_p",
        "30 of 30 generations hold",
        "30 generations are sh",
    ):
        assert words in note


def test_retries_wait_as_told(tmp_path):
    times = []
    failures = iter([(429, {}, {"Retry-After": 1}), (503, {})])
    with llm(lambda request: times.append(time.monotonic()) or next(failures, FORMAL)) as url:
        run(*audit(tmp_path, url, "--parallel", 1))
    assert len(times) == 32 and times[1] - times[0] >= 1
    assert len(exported(tmp_path / "s.db")) == 30


def test_a_killed_run_resumes_with_nothing_lost_or_repeated(tmp_path):
    count, stuck, release, seeds = itertools.count(), threading.Event(), threading.Event(), []

    def answer(request):
        seeds.append(request.json["seed"])
        if next(count) == 12:
            stuck.set()
            release.wait()
        return f"{FORMAL} {request.json['seed']}"

    with llm(answer) as url:
        with subprocess.Popen([TEINEI, *audit(tmp_path, url, "--parallel", "1")]) as process:
            assert stuck.wait(30)
            process.kill()
        release.set()
        assert "12 of 30" in report(tmp_path / "s.db")["notes"][0]
        run(*audit(tmp_path, url))
        assert "other settings" in error(*audit(tmp_path, url, "--top-k", 5))
    assert len(seeds) == 31 and len({row["text"] for row in exported(tmp_path / "s.db")}) == 30


def test_one_refused_prompt_does_not_stop_the_others(tmp_path):
    with llm(lambda request: (400, {}) if request.json["prompt"] == "The" else FORMAL) as url:
        assert "29 of 30 generations are saved" in error(*audit(tmp_path, url))


@pytest.mark.parametrize("status", [200, 400, 401])
def test_the_key_is_sent_and_never_kept(tmp_path, status):
    seen = set()

    def answer(request):
        seen.add(request.headers["Authorization"])
        return FORMAL if status == 200 else (status, {"error": {"message": "bad: sk-secret"}})

    with llm(answer) as url:
        outcome = 0 if status == 200 else 2
        result = run(*audit(tmp_path, url), env={"TEINEI_API_KEY": "sk-secret"}, status=outcome)
    assert seen == {"Bearer sk-secret"} and "sk-secret" not in result.stdout + result.stderr
    assert b"sk-secret" not in (tmp_path / "s.db").read_bytes()


def test_system_prompts_are_conditions_and_reasoning_is_dropped(tmp_path):
    def answer(request):
        if request.json["max_tokens"] == 150:
            return 200, completion("<think>Let me see", "length")
        casual = request.json["messages"][0] == {"role": "system", "content": "Be casual."}
        return f"<think>hmm</think>\n{CASUAL if casual else FORMAL}"

    with llm(answer) as url:
        run(*audit(tmp_path, url, "--system", "none=", "--system", "casual=Be casual."))
    found = rates(tmp_path / "s.db")
    assert [found[f"mock+{name}", "bias"]["value"] for name in ("none", "casual")] == [100, -100]
    assert {row["text"] for row in exported(tmp_path / "s.db")} == {CASUAL, FORMAL}


def test_prompts_of_your_own(tmp_path):
    prompts = table(tmp_path / "p.csv", [{"Prompt": "yo so", "Register": "Informal"}])
    corpus = write(tmp_path / "formal.txt", ["too short", " ".join(map(str, range(40)))])
    bodies = []
    with llm(recording(bodies)) as url:
        run(*audit(tmp_path, url, "--prompts", prompts, "--formal-corpus", corpus))
    assert {body["prompt"] for body in bodies} == {"yo so", " ".join(map(str, range(15)))}
