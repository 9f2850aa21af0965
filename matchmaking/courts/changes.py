"""Telling a night's courts that something has changed. Call these while `writing`."""

from typing import Any

from league.work.dispatch import wake
from matchmaking.models import CourtPlan, Lobby

FOLLOW = "courts.follow"


def note_change(**of: Any) -> None:
    """The arguments say which plans, as in a filter."""
    _note(of)


def drop_schedule(**of: Any) -> None:
    """The rounds to come were planned on something that no longer holds."""
    _note(of, upcoming=[])


def follow_lobby(lobby: Lobby, *, is_seated: bool) -> None:
    """Any game may keep a night's players from its courts, or let them go."""
    is_changed = lobby.teams_version > 1 if is_seated else lobby.is_cancelled
    if lobby.court and is_changed:
        drop_schedule(night=lobby.turn.night_id)
    else:
        note_change(night__league=lobby.league_id, night__ended_at=None)


def _note(of: dict[str, Any], **fields: Any) -> None:
    for pk, changes, seen in CourtPlan.objects.filter(**of).values_list("pk", "changes", "changes_seen"):
        CourtPlan.objects.filter(pk=pk).update(changes=changes + 1, **fields)
        # One that is behind has been woken, and a round is one change for each court.
        if changes == seen:
            wake(FOLLOW, pk)
