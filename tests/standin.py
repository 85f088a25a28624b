"""A stand-in for random.org on loopback, with both of its APIs and the ways in which they fail."""

import base64
import contextlib
import json
import random
import socket
import struct
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

BYTES = random.Random(7).randbytes(200_000)


class StandIn(ThreadingHTTPServer):
    """Hands out BYTES in order.

    `fault(call)` may answer a request in its place, and says whether it did.
    """

    key = "6b1e65b9-4186-45c2-8981-b77a9842c4f0"
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Call)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        self.quota, self.given, self.advisory_delay, self.latency = 1_000_000, 0, 0, 0
        self.calls = []
        self.fault = lambda call: False
        self.overlapped = False
        self.busy = threading.Lock()
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def take(self, size):
        self.given += size
        self.quota -= 8 * size
        return BYTES[self.given - size : self.given]


class Call(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rpc = None
        self.size = int(dict(parse_qsl(urlsplit(self.path).query)).get("num", 0))
        self.serve(self.keyless)

    def do_POST(self):
        self.rpc = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.size = self.rpc["params"].get("size", 0) // 8
        self.serve(self.keyed)

    def serve(self, as_usual):
        server = self.server
        self.time = time.monotonic()
        server.calls.append(self)
        if server.busy.acquire(blocking=False):
            time.sleep(server.latency)
            server.busy.release()
        else:
            server.overlapped = True
        with contextlib.suppress(OSError):  # The client may have given up.
            if not server.fault(self):
                as_usual()

    def keyless(self):
        if self.path == "/quota/?format=plain":
            return self.reply(f"{self.server.quota}\n")
        query = f"num={self.size}&min=0&max=255&col=1&base=16&format=plain&rnd=new"
        if self.path != f"/integers/?{query}" or not 1 <= self.size <= 10_000:
            return self.reply("Error: Bad parameters", 503)
        if self.server.quota < 0:
            return self.out_of_quota()
        return self.numbers(self.server.take(self.size))

    def keyed(self):
        server, params = self.server, self.rpc["params"]
        assert self.path == "/json-rpc/4/invoke"
        assert self.rpc["jsonrpc"] == "2.0"
        assert self.headers["Content-Type"] == "application/json"
        if params["apiKey"] != server.key:
            return self.error(400)
        if self.rpc["method"] == "getUsage":
            return self.result(status="running", bitsLeft=server.quota, requestsLeft=1000)
        assert self.rpc["method"] == "generateBlobs"
        assert params["n"] == 1
        assert params["format"] == "base64"
        if params["size"] % 8 or not 0 < params["size"] <= 1_048_576:
            return self.error(202)
        if params["size"] > server.quota:
            return self.out_of_quota()
        return self.numbers(server.take(self.size))

    def numbers(self, data):
        if not self.rpc:
            return self.reply("".join(f"{byte:02x}\n" for byte in data))
        blob = base64.b64encode(data).decode()
        return self.result(random={"data": [blob]}, advisoryDelay=self.server.advisory_delay)

    def out_of_quota(self):
        if self.rpc:
            return self.error(403)
        return self.reply("Error: You have used your quota of random bits for today.", 503)

    def result(self, **result):
        return self.reply(json.dumps({"jsonrpc": "2.0", "result": result, "id": self.rpc["id"]}))

    def error(self, code):
        error = {"code": code, "message": f"Trouble with key {self.rpc['params']['apiKey']}"}
        return self.reply(json.dumps({"jsonrpc": "2.0", "error": error, "id": self.rpc["id"]}))

    def reply(self, text, status=200, **headers):
        self.send_response(status)
        for name, value in {
            "Content-Length": len(text.encode()),
            "Access-Control-Allow-Origin": "*",
            **headers,
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(text.encode())
        return True

    def reset(self):
        self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        self.connection.close()
        return True

    def hang(self):
        return self.server.closing.wait()

    def drip(self, start=b"HTTP/1.0 200 OK\r\n\r\n"):
        """A byte at a time for ever, each soon enough to satisfy a time-out between packets."""
        self.wfile.write(start)
        while not self.server.closing.wait(0.05):
            self.wfile.write(b"1")
        return True

    def log_message(self, *_):
        pass
