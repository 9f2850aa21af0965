"""Refusing an action for which things have moved on. Call these on what was read under the lock."""

from league.errors import Conflict
from matchmaking.models import Lobby


def check_seen(lobby: Lobby, seen: int | None, *, teams_only: bool = False) -> None:
    """`seen` is the version that the person was shown. A caller that gives none acts on whatever is there."""
    if seen is None or seen == lobby.version or (teams_only and seen >= lobby.teams_version):
        return
    if lobby.is_cancelled:
        raise Conflict(f"{lobby.why_cancelled} meanwhile.", code="lobby_ended")
    if seen >= lobby.teams_version and lobby.waiting_report:
        raise moved_on("A player has reported or disputed this game meanwhile.")
    raise moved_on("These teams were changed meanwhile.")


def check_unfinished(lobby: Lobby) -> None:
    if lobby.status == Lobby.Status.PLAYED:
        raise settled()
    if lobby.is_cancelled:
        raise Conflict("This lobby was cancelled.", code="lobby_ended")


def check_has_teams(lobby: Lobby) -> None:
    if not lobby.chances:
        check_unfinished(lobby)
        raise Conflict("The captains are still picking.", code="still_drafting")


def settled() -> Conflict:
    return Conflict("This game's result is settled. An organizer can still edit it.", code="lobby_ended")


def moved_on(what: str = "Something changed while the teams were being made.") -> Conflict:
    return Conflict(f"{what} Look again, then repeat it if it still holds.", code="changed_meanwhile")
