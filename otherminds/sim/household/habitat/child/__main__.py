from __future__ import annotations

from typing import Any

from .serving import Refusal, serve


class Requests:
    """Habitat is imported at the first request, so that a failure to import it can be the reply."""

    def __init__(self, memory: Any) -> None:
        self._memory = memory

    def start(self) -> dict[str, str]:
        try:
            from .studio import Studio
        except ImportError as error:
            raise Refusal(f"can't import Habitat-Sim: {error}.") from None
        self._studio = Studio(self._memory)
        return self._studio.about()

    def __getattr__(self, request: str) -> Any:
        return getattr(self._studio, request)


serve(Requests)
