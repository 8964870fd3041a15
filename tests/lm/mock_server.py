"""A server on loopback that answers in the forms of OpenAI's API reference, and fails when it is told to."""

import json
import math
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def error(status, message, code=None, **headers):
    body = {"error": {"message": message, "type": code, "param": None, "code": code}}
    return lambda call: call.send(body, status, {k.replace("_", "-"): v for k, v in headers.items()})


def silence(call):
    call.server.over.wait(5)


def broken_off(call):
    call.send_response(200)
    call.send_header("Content-Type", "application/json")
    call.send_header("Content-Length", "1000")
    call.end_headers()
    call.wfile.write(b'{"choices": [{"mess')


class Call(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send({"object": "list", "data": [{"id": "small", "object": "model"}]})

    def do_POST(self):
        mock, self.body = self.server, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.time = time.monotonic()
        mock.calls.append(self)
        if mock.faults:
            mock.faults.pop(0)(self)
        elif refused := mock.refuses & self.body.keys():
            error(400, f"Unsupported parameter: '{min(refused)}' is not supported with this model.")(self)
        elif "/chat/completions" in self.path:
            self.chat(mock)
        elif mock.logprobs == "any":
            self.echo()
        else:
            error(404, "This is a chat model and not supported in the v1/completions endpoint.")(self)

    def chat(self, mock):
        choice = {"index": 0, "finish_reason": mock.finish, "logprobs": None}
        choice["message"] = {"role": "assistant", "content": mock.text}
        if self.body.get("logprobs") and mock.logprobs == "first":
            top = [{"token": token, "logprob": math.log(p), "bytes": None} for token, p in mock.top.items()]
            choice["logprobs"] = {"content": [top[0] | {"top_logprobs": top}]}
        self.send(
            {"choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3}}, 200, mock.headers
        )

    def echo(self):
        """A token's log-probability goes by its length. Two new lines are one token only at the very end."""
        tokens = ["<s>", *re.findall(r"\n\n\Z|\n| ?\w+|.", self.body["prompt"]), *self.server.added]
        logprobs = {
            "tokens": tokens,
            "token_logprobs": [None, *(-len(token) * self.server.doubt for token in tokens[1:])],
        }
        usage = {"prompt_tokens": len(tokens) - 1, "completion_tokens": 1}
        self.send({"choices": [{"text": "".join(tokens[1:]), "logprobs": logprobs}], "usage": usage})

    def send(self, body, status=200, headers=()):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {
            "Content-Type": "application/json",
            "Content-Length": len(data),
            **dict(headers),
        }.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class MockServer(ThreadingHTTPServer):
    """Each of `faults` takes the place of one answer."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Call)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.calls, self.faults, self.refuses, self.headers = [], [], set(), {}
        self.text, self.finish, self.logprobs, self.top = "Hello.", "stop", "none", {"A": 1.0}
        self.added, self.doubt = [" more"], 0.25
        self.over = threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.over.set()
        self.shutdown()
        self.server_close()
