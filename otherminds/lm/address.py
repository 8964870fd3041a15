"""Where a server is and what its key is, and keeping the secrets among those out of everything."""

import hashlib
import logging
import os
import re
from urllib.parse import parse_qsl, unquote, urlsplit

from otherminds.errors import InputError

KEY_VARIABLE = "OTHERMINDS_LM_KEY"
_LOGGERS = ("httpx", "httpx2", "openai._base_client")
_SHORTEST = 6
"""A shorter part of a URL, such as "v1", is no secret, and hiding it would garble messages."""
_SHORTEST_IN_REPLIES = 16
"""A shorter one, such as the key "EMPTY" or the user "admin", may be a word that the model means."""


def refuse_secrets(text: str) -> None:
    """What is typed goes into recordings and results. This message leaves it out."""
    if re.search(r"://[^/]*@|://[^,]*[?#]", text):
        raise InputError(
            "This URL has a password or a query, which would be stored with the results. Put a key in "
            f"{KEY_VARIABLE}, or the whole URL in a variable, as in `--lm server,url_env=MY_URL,model=NAME`."
        )


class Address:
    """All of a URL that comes from a variable is secret, but for its host and port."""

    def __init__(self, url: str | None, url_env: str | None, key_env: str | None) -> None:
        if (url is None) == (url_env is None):
            raise InputError("Give the server either a `url`, or in `url_env` the variable that holds one.")
        refuse_secrets(url or "")
        try:
            parts = urlsplit(url or _variable("url_env", str(url_env)))
            if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
                raise ValueError
        except InputError:
            raise
        except ValueError:
            raise InputError("The server's URL can't be read. Write it as http://HOST:PORT/v1.") from None
        origin = f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"
        path = parts.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self.base, self.shown = origin + path, origin + path if url else origin
        self.name = self.shown if url else f"{origin} ({hashlib.sha256(path.encode()).hexdigest()[:6]})"
        """It tells two secret paths on one host apart, with too few digits to give either away."""
        self.query = dict(parse_qsl(parts.query))
        self.login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
        self._key_env = key_env
        hidden = [*path.split("/"), *self.query.values(), parts.query] if url_env else []
        self._secrets = {part for part in hidden if len(part) >= _SHORTEST} | {*(self.login or ())}

    def key(self) -> str:
        """Read only when the server is called, so that a cached run needs none."""
        key = (
            _variable("key_env", self._key_env) if self._key_env else os.environ.get(KEY_VARIABLE, "").strip()
        )
        if not re.fullmatch(r"[ -~]*", key):
            raise InputError(f"The key in {self._key_env or KEY_VARIABLE} has odd characters. Set it again.")
        self._secrets.add(key)
        if any(self._secrets):
            for name in _LOGGERS:
                logging.getLogger(name).addFilter(self)
        return key

    def scrubbed(self, text: str, reply: bool = False) -> str:
        """Servers repeat a wrong key in their complaint. A `reply` is what the model itself wrote."""
        for secret in sorted(filter(None, self._secrets), key=len, reverse=True):
            if not reply or len(secret) >= _SHORTEST_IN_REPLIES:
                text = text.replace(secret, "***")
        return text

    def filter(self, record: logging.LogRecord) -> bool:
        """For the loggers of the HTTP libraries, which give each URL."""
        record.msg, record.args, record.exc_info = self.scrubbed(record.getMessage()), (), None
        return True


def _variable(option: str, name: str) -> str:
    if value := os.environ.get(name, "").strip():
        return value
    # It may be the secret itself, given by mistake.
    called = f"The variable {name}" if re.fullmatch(r"[A-Z]+(_[A-Z0-9]+)+", name) else "That variable"
    raise InputError(f"{called} isn't set. `{option}` takes the name of an environment variable.")
