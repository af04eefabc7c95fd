"""Serves a fake provider on loopback. `base_fake.Fake` is what a test can do with it."""

import json
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl

from tests.payments.base_fake import Request
from tests.payments.razorpay_fake import FakeRazorpay
from tests.payments.stripe_fake import FakeStripe

FAKES = {"stripe": FakeStripe, "razorpay": FakeRazorpay}


class Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def running_fake(name):
    fake = FAKES[name]()

    class Handler(BaseHTTPRequestHandler):
        disable_nagle_algorithm = True

        def respond(self):
            path, _, query = self.path.partition("?")
            length = int(self.headers.get("Content-Length", 0))
            sent = self.rfile.read(length)
            if len(sent) < length:
                return
            request = Request(self.command, path, dict(parse_qsl(query)), self.headers, sent)
            status, body, headers = fake.serve(request)
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
            # The caller may have been killed by now.
            with suppress(ConnectionError):
                self.send_response(status)
                for header in (*headers, ("Content-Length", str(len(body)))):
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(body)

        do_GET = do_POST = respond

        def log_message(self, *_):
            pass

    with Server(("127.0.0.1", 0), Handler) as server:
        fake.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield fake
        finally:
            server.shutdown()
