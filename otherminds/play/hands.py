"""From one player's keys and clicks to their action on each tick."""

from collections import deque

from otherminds.play.match import Options
from otherminds.renderers.controls import Offer

_TYPE_AHEAD = 2


class Hand:
    def __init__(self) -> None:
        self._pressed: deque[int] = deque()
        self._approach: int | None = None
        self._then: deque[int] = deque()
        self._interrupts = False
        self.waited = 0.0
        """Seconds for which this turn has been on show."""
        self._reaction: float | None = None

    def press(self, action: int) -> None:
        """A key is an attempt, legal or not: bumping a wall tells an observer something."""
        self._approach, self._then = None, deque()
        self._say(action)

    def order(self, offer: Offer) -> None:
        if offer.aside:
            for action in offer.actions:
                self._say(action)
        else:
            self._pressed.clear()
            self._approach, self._then, self._interrupts = offer.approach, deque(offer.actions), True
            self._react()

    def forget(self) -> None:
        self._pressed.clear()
        self._reaction = None

    def choice(self, options: Options) -> int | None:
        """What they would do now, or None if they have yet to say."""
        if self._pressed:
            return self._pressed[0]
        if options.busy is not None and not self._interrupts:
            return options.busy
        if self._approach is not None and options.legal[self._approach]:
            return self._approach
        self._approach = None
        while self._then and not options.legal[self._then[0]]:
            self._then.popleft()
        return self._then[0] if self._then else options.busy

    def take(self, options: Options) -> tuple[int | None, float | None]:
        """Use up their choice. Its reaction time is None unless they made it on this turn."""
        action, reaction = self.choice(options), self._reaction
        if self._pressed:
            self._pressed.popleft()
        elif self._then and self._approach is None and (options.busy is None or self._interrupts):
            self._then.popleft()
        self._interrupts, self.waited = False, 0.0
        self._reaction = 0.0 if self._pressed else None  # A key pressed ahead of its turn took no time.
        return action, reaction

    def _say(self, action: int) -> None:
        if len(self._pressed) < _TYPE_AHEAD:
            self._pressed.append(action)
            self._react()

    def _react(self) -> None:
        if self._reaction is None:
            self._reaction = self.waited
