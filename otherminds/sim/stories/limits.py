"""How much a story may hold. A few words can say a great deal, as in "everyone opens the 999 bins"."""

from otherminds.sim.stories.events import UnreadableError

LIMITS = {
    "places and people": 1000,
    "events": 50_000,
    "glances at things": 1_000_000,
    "factor evaluations": 300_000,
}


def within_limit(count: int, what: str) -> None:
    if count > LIMITS[what]:
        raise UnreadableError(f"The story passes the limit of {LIMITS[what]:,} {what}. Shorten it.")
