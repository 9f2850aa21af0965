"""The one way to turn down bad input. Every door shows a refusal in its own form."""

from collections.abc import Iterable, Sequence


class Refusal(Exception):
    """Input that cannot be accepted: a sentence for people, and a stable code for programs."""

    def __init__(self, message: str, *, code: str = "invalid", field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        # The same, unless there is more to say that only organizers may know.
        self.organizer_message = message
        self.code = code
        self.field = field


class Conflict(Refusal):
    """The input is well formed, but things have moved on: the lobby has ended, the name is taken."""


class LeagueGone(Conflict):
    """It is deleted, or hidden. Background work that meets this has nothing left to do."""

    def __init__(self) -> None:
        super().__init__("This league has been deleted.", code="league_deleted")


class NotAllowed(Refusal):
    """The person or key lacks the role that the action needs."""

    def __init__(self, message: str) -> None:
        super().__init__(message, code="not_allowed")


def listed(words: Iterable[object], conjunction: str = "and") -> str:
    """Join words as a sentence would: "Ana, Bo and Cy"."""
    *first, last = [str(word) for word in words] or [""]
    return f"{', '.join(first)} {conjunction} {last}" if first else last


def some_of(words: Sequence[object], most: int) -> str:
    """The first few, listed: "Ana, Bo and 7 more"."""
    more = len(words) - most
    return listed([*words[:most], f"{more:,} more"] if more > 0 else words)
