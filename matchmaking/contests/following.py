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
from matchmaking.lobbies.queries import lineup_of, roles_of
from matchmaking.lobbies.seating import Seating
from matchmaking.models import Contest, Lobby
from ratings.queries.ladders import load_forecaster, official_ladder

# A wrong report may have ended it early. After this long its players have gone their ways.
REOPEN_WITHIN = timedelta(minutes=30)
ENDED = "lobby.best_of_ended"


def follow_contest(lobby: Lobby) -> None:
    """One of its games has a result, or another result than before. Call it while `writing`."""
    contest = Contest.objects.get(pk=lobby.contest_id or 0)
    tally, row = tally_of(contest), Contest.objects.filter(pk=contest.pk)
    if not tally.is_decided and (tally.is_open or _open_next(contest, tally)):
        row.update(ended_at=None)
        return
    row.filter(ended_at=None).update(ended_at=timezone.now(), choose_by=None)
    if tally.is_decided and contest.best_of > 1:
        _log_end(contest, tally)
    cancel_unplayed(contest.lobbies.all(), EVENSIDE, Lobby.Cancelled.REPLACED)


def _log_end(contest: Contest, tally: Tally) -> None:
    """Once every report counts, and again only if the score changes."""
    played = [each for each in tally.lobbies if each.pk in tally.winners]
    said = contest.league.events.filter(action=ENDED, subject_id__in=contest.lobbies.values("pk")).first()
    if all(each.game for each in played) and not (said and said.after["scores"] == tally.wins):
        log_event(contest.league, EVENSIDE, ENDED, played[-1], after={"scores": tally.wins})


def _open_next(contest: Contest, tally: Tally) -> bool:
    """Not after a game that was not played, nor once its players are in others."""
    is_long_over = contest.ended_at and contest.ended_at < timezone.now() - REOPEN_WITHIN
    if is_long_over or not tally.lobbies or (last := tally.lobbies[-1]).pk not in tally.winners:
        return False
    # A game that was taken back may have had a substitute.
    latest = contest.lobbies.latest("pk")
    lineup, played = lineup_of(latest), {each.map for each in tally.lobbies if each.pk in tally.winners}
    seating = Seating(
        forecaster=load_forecaster(official_ladder(last.mode), [*chain(*lineup)]),
        teams=lineup,
        roles=roles_of(latest),
        origin=Lobby.Origin.BEST_OF,
    )
    next_map = next((name for name in contest.maps if name not in played), "")
    with suppress(Conflict), transaction.atomic():
        request = LobbyRequest(new_turn(last.mode), seating, queue=last.queue, contest=contest, map=next_map)
        pass_details_on(last, open_lobby(request, EVENSIDE))
        return True
    return False
