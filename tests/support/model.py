"""A scripted model on loopback, for the real SDK."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread, local


def action(action="take", action_words="has my name all over it", shift_words="Sunday", **more):
    blank = {"for_shift_words": "", "person_words": "", "colleague_words": ""}
    return (
        blank | {"action": action, "action_words": action_words, "shift_words": shift_words} | more
    )


def completion(*actions, confident=True, reasons=(), finish="stop", **message):
    content = json.dumps({"actions": actions, "reason_words": reasons, "confident": confident})
    choice = {
        "index": 0,
        "finish_reason": finish,
        "message": {"role": "assistant", "content": content} | message,
    }
    return 200, {
        "id": "c",
        "object": "chat.completion",
        "created": 0,
        "model": "m",
        "choices": [choice],
    }


@contextmanager
def running_model():
    """`script` gives the status and body of each answer, and `hearing.text` is what was asked."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            call = json.loads(self.rfile.read(int(self.headers["content-length"])))
            server.calls.append(call)
            server.hearing.text = call["messages"][-1]["content"]
            status, body = server.script()
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.handle_error = lambda *_: None  # A client that has given up breaks the pipe.
    server.calls, server.hearing, server.script = [], local(), lambda: completion(action())
    server.settings = {
        "model": "m",
        "model_url": f"http://127.0.0.1:{server.server_port}/v1",
        "reading_seconds": 60,
    }
    Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with server:
        try:
            yield server
        finally:
            server.shutdown()
