"""Runs the program as a user would."""

import json
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import Request, urlopen

ROOT = Path(__file__).resolve().parents[2]
TEINEI = os.environ.get("TEINEI", str(ROOT / "build/teinei"))


def run(*arguments, stdin=b"", status=0, env=None, cwd=None):
    result = subprocess.run(
        [TEINEI, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env={**os.environ, **(env or {})},
        cwd=cwd,
        timeout=300,
    )
    result.stdout = result.stdout.decode()
    result.stderr = result.stderr.decode()
    assert result.returncode == status, result.stderr + result.stdout
    return result


def lines(*arguments, stdin=(), **options):
    text = "".join(line + "\n" for line in stdin)
    return run(*arguments, stdin=text, **options).stdout.split("\n")[:-1]


def records(*arguments, **options):
    return [json.loads(line) for line in lines(*arguments, "--format", "jsonl", **options)]


def error(*arguments, **options):
    return run(*arguments, status=2, **options).stderr


def write(path, rows):
    return save(path, "".join(row + "\n" for row in rows))


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def findings(*arguments, cwd=None):
    command = [TEINEI, "check", *map(str, arguments), "--format", "json"]
    result = subprocess.run(command, capture_output=True, text=True, cwd=cwd)
    found = json.loads(result.stdout)["findings"]
    assert result.returncode == (1 if found else 0), result.stderr
    return found


@contextmanager
def serving(*arguments, env=None):
    """Yields the process, with its address as `url`, and checks that it stops cleanly."""
    command = [TEINEI, *map(str, arguments), "--port", "0"]
    environment = {**os.environ, **(env or {})}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as process:
        try:
            process.url = process.stderr.readline().split()[-1].replace("0.0.0.0", "127.0.0.1")
            yield process
        finally:
            process.terminate()
        assert process.wait(timeout=60) == 0


def request(url, body=None, **headers):
    """Returns the status and the reply, parsed if it is JSON."""
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    try:
        reply = urlopen(Request(url, data, headers), timeout=60)
    except HTTPError as failure:
        reply = failure
    with reply:
        is_json = reply.headers.get_content_type() == "application/json"
        return reply.status, json.load(reply) if is_json else reply.read()
