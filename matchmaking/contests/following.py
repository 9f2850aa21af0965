"""Opening the next game of a best of several, as soon as the last is reported."""

from contextlib import suppress
from datetime import timedelta
from itertools import chain

from django.db import transaction
from django.utils import timezone

from league.actors import EVENSIDE
from league.errors import Conflict
from league.services.changes import log_event
from matchmaking.contests.queries import Tally, tally_of
from matchmaking.lobbies.details import pass_details_on
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.lobbies.opening import LobbyRequest, new_turn, open_lobby
from matchmaking.lobbies.queries import lineup_of
from matchmaking.lobbies.seating import Seating
from matchmaking.models import Contest, Lobby
from ratings.queries.ladders import load_forecaster, official_ladder

# A wrong report may have ended it early. After this long its players have gone their ways.
REOPEN_WITHIN = timedelta(minutes=30)


def follow_contest(lobby: Lobby) -> None:
    """One of its games has a result, or another result than before. Call it while `writing`."""
    contest = Contest.objects.get(pk=lobby.contest_id or 0)
    tally, row = tally_of(contest), Contest.objects.filter(pk=contest.pk)
    is_open = any(each.is_unplayed for each in tally.lobbies)
    if not tally.is_decided and (is_open or _open_next(contest, tally)):
        row.update(ended_at=None)
        return
    has_just_ended = row.filter(ended_at=None).update(ended_at=timezone.now(), choose_by=None)
    if has_just_ended and tally.is_decided and contest.best_of > 1:
        log_event(lobby.league, EVENSIDE, "lobby.best_of_ended", lobby, after={"scores": tally.wins})
    cancel_unplayed(contest.lobbies.all(), EVENSIDE, Lobby.Cancelled.REPLACED)


def _open_next(contest: Contest, tally: Tally) -> bool:
    """Not after a game that was not played, nor once its players are in others."""
    is_long_over = contest.ended_at and contest.ended_at < timezone.now() - REOPEN_WITHIN
    if is_long_over or not tally.lobbies or (last := tally.lobbies[-1]).pk not in tally.winners:
        return False
    lineup, played = lineup_of(last), {each.map for each in tally.lobbies if each.pk in tally.winners}
    seating = Seating(
        forecaster=load_forecaster(official_ladder(last.mode), [*chain(*lineup)]),
        teams=lineup,
        roles={seat.player_id: seat.role for seat in last.seats.all() if seat.role},
        origin=Lobby.Origin.BEST_OF,
    )
    next_map = next((name for name in contest.maps if name not in played), "")
    with suppress(Conflict), transaction.atomic():
        request = LobbyRequest(new_turn(last.mode), seating, queue=last.queue, contest=contest, map=next_map)
        pass_details_on(last, open_lobby(request, EVENSIDE))
        return True
    return False
