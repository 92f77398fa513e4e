import json
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor

import deepl
import pytest
from cli import ROOT, error, lines, records, request, serving
from mock_server import llm
from openapi_spec_validator import validate

JAPANESE = ["😀資料を拝見しました。", "駅まで歩いた。", ""]
ENGLISH = ["I am busy today.", "She bought a new bicycle."]


@pytest.mark.parametrize(
    ("job", "option", "value", "texts"),
    [
        ("detect", "lang", "ja", JAPANESE),
        ("detect", "scale", "style", ["The committee has approved the proposal for next year."]),
        ("rewrite", "to", "polite", JAPANESE),
        ("translate", "formality", "polite", ENGLISH),
    ],
)
def test_results_are_the_command_lines(server, job, option, value, texts):
    _, reply = request(f"{server}/v1/{job}", {"text": texts, option: value})
    assert reply["results"] == records(job, f"--{option}", value, stdin=texts)


def test_a_file_is_checked_and_fixed_in_its_own_encoding(server):
    content = '"a" = "保存できなかった。";\r\n'
    _, reply = request(
        f"{server}/v1/check", {"name": "ja.strings", "content": content, "expect": "polite"}
    )
    assert [finding["key"] for finding in reply["findings"]] == ["a"]
    _, fixed = request(f"{server}/v1/fix?name=ja.strings&expect=polite", content.encode("utf-16"))
    assert fixed == content.replace("なかった", "ませんでした").encode("utf-16")


def test_the_openapi_document_is_valid_and_its_routes_exist(server):
    _, document = request(f"{server}/openapi.json")
    validate(document)
    for path, methods in document["paths"].items():
        assert request(server + path, {} if "post" in methods else None)[0] in (200, 400), path


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/v1/detect", b"{", 400),
        ("/v1/detect", b'{"text":' + b"[" * 100000, 400),
        ("/v1/detect", b"text=%FF", 400),
        ("/v1/detect", {"text": [1]}, 400),
        ("/v1/detect", {"text": "はい", "language": "ja"}, 400),
        ("/v1/translate", {"text": "Hi.", "model": "/tmp"}, 400),
        ("/v1/check", {"name": str(ROOT / "README.md")}, 400),
        ("/v1/translate", {"text": "a " * 70000}, 413),
        ("/v1/detect", b" " * (9 << 20), 413),
        ("/v1/detect", [b" " * (1 << 20)] * 9, 413),
        ("/v1/detect", None, 405),
        ("/../README.md", None, 404),
    ],
    ids=range(12),
)
def test_bad_requests(server, path, body, status):
    found, reply = request(server + path, body)
    assert found == status and reply["message"]


def test_other_sites_are_refused(server):
    for headers in (
        {"Origin": "http://a.test"},
        {"Host": "a.test"},
        {"Sec_Fetch_Site": "cross-site"},
    ):
        assert request(f"{server}/v1/detect", {"text": "はい"}, **headers)[0] == 403
    assert request(f"{server}/v1/detect", {"text": "はい"}, Origin=server)[0] == 200


def test_another_address_needs_a_key():
    assert "TEINEI_SERVER_KEY" in error("serve", "--host", "0.0.0.0")
    with serving("serve", env={"TEINEI_SERVER_KEY": "right"}) as process:
        for key, status in (("", 401), ("Bearer righ", 401), ("Bearer right", 200)):
            assert (
                request(f"{process.url}/v1/detect", {"text": "はい"}, Authorization=key)[0]
                == status
            )
        with pytest.raises(deepl.AuthorizationException):
            deepl.Translator("wrong", server_url=process.url).get_usage()
        assert request(f"{process.url}/health")[0] == 200


def test_concurrent_translations_keep_their_own_levels(server):
    jobs = [(text, level) for text in ENGLISH for level in ("informal", "polite")]
    due = [lines("translate", "--formality", level, stdin=[text])[0] for text, level in jobs]

    def ask(job):
        _, reply = request(f"{server}/v1/translate", {"text": job[0], "formality": job[1]})
        return reply["results"][0]["text"]

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(ask, jobs * 20)) == due * 20


def test_a_full_queue_refuses_and_work_in_hand_outlives_sigterm():
    release = threading.Event()
    with (
        llm(lambda request: release.wait(60) and "はい。") as url,
        serving("serve", "--endpoint", url, "--threads", 1) as process,
        ThreadPoolExecutor(12) as pool,
    ):
        body = {"text": "Private words." + " " * 120000}
        refused = threading.Event()
        asked = [pool.submit(request, f"{process.url}/v1/translate", body) for _ in range(12)]
        for future in asked:
            future.add_done_callback(lambda _: refused.set())
        assert refused.wait(30)
        process.terminate()
        release.set()
        statuses = [future.result()[0] for future in asked if not future.exception()]
        assert statuses.count(200) >= 8 and 429 in statuses
        assert "Private" not in process.stderr.read()


def test_a_taken_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in error("serve", "--port", taken.getsockname()[1])


def test_deepls_python_client(server):
    client = deepl.Translator("any-key", server_url=server)
    results = client.translate_text(ENGLISH, target_lang="JA", formality="more")
    assert [one.text for one in results] == lines(
        "translate", "--formality", "polite", stdin=ENGLISH
    )
    marked = 'I gave <x id="0"></x> to <k>the cat</k>.'
    result = client.translate_text(marked, target_lang="JA", tag_handling="xml", ignore_tags=["k"])
    assert '<x id="0"></x>' in result.text and "<k>the cat</k>" in result.text
    assert [one.code for one in client.get_source_languages()] == ["EN"]
    assert client.get_usage().character.count > 0 and client.get_glossary_languages() == []
    with pytest.raises(deepl.DeepLException, match="target_lang"):
        client.translate_text("Hello.", target_lang="DE")


def test_deepls_node_client(server):
    command = ["node", ROOT / "tests/cli/deepl_client.js", server, *ENGLISH]
    assert json.loads(subprocess.check_output(command)) == {
        "texts": lines("translate", "--formality", "informal", stdin=ENGLISH),
        "targets": [{"name": "Japanese", "code": "ja", "supportsFormality": True}],
    }


def test_promptfoos_webhook(server):
    body = {"output": "Kannst du mir helfen?", "context": {"prompt": "", "vars": {"lang": "de"}}}
    assert request(f"{server}/promptfoo?expect=informal", body)[1]["pass"] is True
    _, verdict = request(f"{server}/promptfoo?expect=formal", body)
    assert verdict["pass"] is False and '"du" is informal' in verdict["reason"]
