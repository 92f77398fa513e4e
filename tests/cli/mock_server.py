"""A server on loopback that answers as a test tells it to."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def mock(answer):
    """`answer(request)` returns the status, the body and perhaps headers. Yields the address."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            self.json = json.loads(
                self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}"
            )
            status, body, *headers = answer(self)
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            with suppress(ConnectionError):
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **dict(*headers)}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(b"" if self.command == "HEAD" else body)

        do_GET = do_POST = do_HEAD = respond

        def log_message(self, *arguments):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def llm(answer, owner="system"):
    """An OpenAI-compatible server with one model. `answer` may also return just the text."""

    def respond(request):
        if request.command == "GET":
            return 200, {"data": [{"id": "mock", "owned_by": owner}]}
        reply = answer(request)
        return (200, completion(reply)) if isinstance(reply, str) else reply

    return mock(respond)


def completion(text, finish="stop"):
    choice = {"text": text, "message": {"content": text}, "finish_reason": finish}
    return {"choices": [choice], "usage": {"completion_tokens": len(text.split())}}
