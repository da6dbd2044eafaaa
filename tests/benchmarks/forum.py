"""A forum's two halves, over plain sockets: an HTTP library would cost more than what is timed."""

import json
import selectors
import socket
import threading
from datetime import UTC, datetime
from queue import SimpleQueue
from socketserver import StreamRequestHandler, ThreadingTCPServer
from time import time

from tests.webhooks.generic.standin import sign

PROSE = "The torch gutters as she steps into the nave. " * 44
CONNECTIONS = 8
PATIENCE_SECONDS = 60


def signed_post(number, author, command):
    """The request that delivers a 2 KB post."""
    now = datetime.now(UTC).isoformat()
    post = {"id": number, "thread": "412", "author": {"id": author, "name": author}}
    post |= {"created_at": now, "text": PROSE + command}
    body = json.dumps({"type": "post.created", "timestamp": now, "data": post})
    headers = {"host": "127.0.0.1", "content-length": len(body), **sign(body)}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"POST /webhooks/lantern HTTP/1.1\r\n{lines}\r\n{body}".encode()


def deliver(port, requests):
    """Returns once every one is acknowledged."""
    waiting = requests[::-1]

    def send(line=None):
        line = line or socket.create_connection(("127.0.0.1", port))
        line.sendall(waiting.pop())
        selector.register(line, selectors.EVENT_READ, bytearray())

    with selectors.DefaultSelector() as selector:
        for _ in range(min(CONNECTIONS, len(requests))):
            send()
        while selector.get_map():
            if not (ready := selector.select(PATIENCE_SECONDS)):
                raise TimeoutError("The server stopped answering.")
            for (line, _, _, answer), _ in ready:
                received = line.recv(4096)
                answer += received
                if not (received and answer.startswith(b"HTTP/1.1 200")):
                    raise RuntimeError(f"The server answered {bytes(answer)}")
                if not answer.rstrip().endswith(b"\r\n\r\nok"):
                    continue
                selector.unregister(line)
                reusable = waiting and b"connection: close" not in answer.lower()
                if not reusable:
                    line.close()
                if waiting:
                    send(line if reusable else None)


class _ReplyHandler(StreamRequestHandler):
    def handle(self):
        for line in self.rfile:
            if line.lower().startswith(b"content-length:"):
                length = int(line.partition(b":")[2])
            elif line == b"\r\n":
                self.server.arrived.put((time(), json.loads(self.rfile.read(length))))
                self.wfile.write(b"HTTP/1.1 204 No Content\r\n\r\n")


class Replies(ThreadingTCPServer):
    """Takes replies for as long as its `with` block."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _ReplyHandler)
        self.url = f"http://127.0.0.1:{self.server_address[1]}/replies"
        self.arrived = SimpleQueue()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_error):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_request):
        """A server that is killed drops its line."""

    def take(self, count, saying):
        """The next ones, each with its time of arrival. A refusal would be too easy a ruling."""
        replies = [self.arrived.get(timeout=PATIENCE_SECONDS) for _ in range(count)]
        for _, reply in replies:
            if saying not in reply["data"]["text"]:
                raise RuntimeError(f"A reply did not say {saying!r}: {reply}")
        return replies
