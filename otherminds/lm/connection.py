"""Calling a server. The `openai` client does the backing off, and obeys `Retry-After`."""

import os
import re
import threading
import time
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from otherminds.errors import InputError, TransientError, require
from otherminds.lm.address import KEY_VARIABLE, Address

_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_LONGEST_PAUSE = 120.0
_LASTING = re.compile("insufficient_quota|validation error")
"""Faults that no wait will mend, though their status says to try again."""


class Refused(InputError):
    """The server took the call, and found fault with what it asked."""

    def __init__(self, message: str, said: str) -> None:
        super().__init__(message)
        self.said = said


class Connection:
    def __init__(self, address: Address, timeout: float, retries: int, per_minute: float | None) -> None:
        self._address, self._timeout, self._retries = address, timeout, retries
        self._gap = 60 / per_minute if per_minute else 0.0
        self._lock, self._next = threading.Lock(), 0.0

    def models(self) -> list[str]:
        """Those that the server lists, if it does. A server that isn't there is reported without delay."""
        client = self._client
        import openai

        try:
            listed = client.with_options(max_retries=min(self._retries, 1)).get("/models", cast_to=object)
            return [self._address.scrubbed(model["id"], reply=True) for model in listed["data"]]
        except openai.APIConnectionError as error:
            raise InputError(
                f"Can't reach {self._address.shown} ({type(error.__cause__ or error).__name__}). "
                "Start the server, or mend the URL."
            ) from None
        except (openai.APIError, ValueError, TypeError, LookupError):
            return []

    def post(self, path: str, body: Mapping[str, Any]) -> Any:
        client = self._client
        import openai

        for _ in range(min(self._retries, 2) + 1):
            try:
                reply = client.post(path, cast_to=object, body=dict(body))
            except openai.APIStatusError as error:
                raise self._complaint(error.status_code, error.body) from None
            except openai.APITimeoutError:
                raise self._gave_up(f"gave no reply within {self._timeout:g} s", "timeout") from None
            except openai.APIConnectionError:
                raise self._gave_up("broke off the connection", "retries") from None
            except ValueError:  # JSON that stops short, as a proxy may pass on.
                continue
            if isinstance(reply, dict) and reply.get("choices"):
                return reply
        raise Refused(f"{self._address.shown} doesn't reply as OpenAI's API does. Check the URL.", "")

    @cached_property
    def _client(self) -> Any:
        require("lm", "A language model on a server", "openai")
        import openai

        hooks = {"request": [self._wait_turn], "response": [self._note_limits]}
        # Left to itself, the client would send anyone the key and the headers that are set for OpenAI.
        key, lines = self._address.key() or "none", os.environ.get("OPENAI_CUSTOM_HEADERS", "").split("\n")
        names = ["OpenAI-Organization", "OpenAI-Project", *(line.partition(":")[0].strip() for line in lines)]
        headers: dict[str, Any] = dict.fromkeys(set(names) - {"", "Authorization"}, openai.Omit())
        return openai.OpenAI(
            base_url=self._address.base,
            api_key=key,
            default_headers=headers | {"Authorization": f"Bearer {key}"},
            default_query=self._address.query,
            timeout=self._timeout,
            max_retries=self._retries,
            http_client=openai.DefaultHttpxClient(event_hooks=hooks, auth=self._address.login),
        )

    def _wait_turn(self, request: Any) -> None:
        with self._lock:
            turn = max(self._next, time.monotonic())
            self._next = turn + self._gap
        time.sleep(max(turn - time.monotonic(), 0))

    def _note_limits(self, response: Any) -> None:
        """A limit that one call has used up holds back the others, before they are refused."""
        for kind in ("requests", "tokens"):
            if response.headers.get(f"x-ratelimit-remaining-{kind}") == "0":
                parts = re.findall(
                    r"(\d+\.?\d*)(ms|s|m|h)", response.headers.get(f"x-ratelimit-reset-{kind}", "")
                )
                pause = min(sum(float(count) * _SECONDS[unit] for count, unit in parts), _LONGEST_PAUSE)
                with self._lock:
                    self._next = max(self._next, time.monotonic() + pause)
        if response.is_error and _LASTING.search(response.read().decode(errors="replace")):
            response.headers["x-should-retry"] = "false"

    def _complaint(self, status: int, body: Any) -> Exception:
        words = (body.get("message") or body.get("detail") or body) if isinstance(body, dict) else body
        said = " ".join(self._address.scrubbed(str(words or "")).split())[:300].rstrip(".")
        server = self._address.shown
        if status in (401, 403):  # Its own words may hold a part of the key.
            fix = f"Put its key in {KEY_VARIABLE}, or name another variable with ',key_env=NAME'."
            return InputError(f"{server} refused the key ({status}). {fix}")
        if status == 429 and "insufficient_quota" in str(body):
            return InputError(f"The account at {server} has used up its quota. Add to it, and run again.")
        if (status in (408, 409, 429) or status >= 500) and status != 501 and not _LASTING.search(said):
            return self._gave_up(f"answered {status} ({said})", "per_minute" if status == 429 else "retries")
        return Refused(f"{server} answered {status}: {said}. Check the URL and the model's name.", said)

    def _gave_up(self, what: str, option: str) -> TransientError:
        return TransientError(
            f"{self._address.shown} {what}, with up to {self._retries} retries. "
            f"The replies so far are cached. The model's option `{option}` may help."
        )
