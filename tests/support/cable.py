"""A connection between two ports on loopback that a test can cut."""

import socket
from contextlib import contextmanager, suppress
from threading import Thread

HOST = "127.0.0.1"


class Cable:
    """`cuts_before` and `cuts_after` are asked about each piece that a client sends.

    After the second the server acts on that piece, but its answer is lost.
    """

    def __init__(self, listener, server_port):
        self.port, self.is_plugged = listener.getsockname()[1], True
        self.cuts_before = self.cuts_after = lambda data: False
        self._server_port, self._ends = server_port, set()
        Thread(target=self._accept, args=(listener,), daemon=True).start()

    @contextmanager
    def unplugged(self):
        self.is_plugged = False
        _cut(*self._ends)
        try:
            yield
        finally:
            self.is_plugged = True

    def _accept(self, listener):
        with suppress(OSError):
            while True:
                Thread(target=self._join, args=listener.accept()[:1], daemon=True).start()

    def _join(self, client):
        address = HOST, self._server_port
        with suppress(OSError), client, socket.create_connection(address) as server:
            self._ends.add(client)
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            answers = Thread(target=_answer, args=(server, client), daemon=True)
            answers.start()
            try:
                while self.is_plugged and (data := client.recv(1 << 16)):
                    if self.cuts_before(data):
                        break
                    if self.cuts_after(data):
                        _cut(client)
                        server.sendall(data)
                        server.shutdown(socket.SHUT_WR)
                        answers.join()
                        break
                    server.sendall(data)
            finally:
                _cut(client, server)
                answers.join()
                self._ends.discard(client)


def _answer(server, client):
    with suppress(OSError):
        while data := server.recv(1 << 16):
            client.sendall(data)
    _cut(client)


def _cut(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)


@contextmanager
def cable_to(port):
    with socket.create_server((HOST, 0)) as listener:
        try:
            yield Cable(listener, port)
        finally:
            _cut(listener)
