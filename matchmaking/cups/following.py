"""Moving a cup on, in the transaction of whatever changed it. Call these while `writing`."""

from collections.abc import Iterator, Sequence
from itertools import chain

from django.utils import timezone

from league.actors import EVENSIDE
from league.models import Game
from league.queries.games import StoredTeam, stored_teams
from league.services.changes import log_event
from matchmaking.algorithms.cups.ties import GROUP, Score
from matchmaking.courts.changes import note_change
from matchmaking.cups.queries import CupState
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.lobbies.opening import LobbyRequest, open_lobbies
from matchmaking.lobbies.queries import lineup_of
from matchmaking.lobbies.seating import Seating
from matchmaking.models import Cup, Entrant, Lobby, Tie, Turn
from matchmaking.models.lobbies import LobbyQuerySet
from ratings.queries.ladders import load_forecaster, official_ladder

WON = "cup.won"


def follow_lobby(lobby: Lobby) -> None:
    tie = Tie.objects.get(pk=lobby.tie_id or 0)
    played = tie.lobbies.filter(game__status=Game.Status.CONFIRMED).order_by("pk").prefetch_related("seats")
    teams = stored_teams([each.game_id for each in played if each.game_id])
    scores = (_score(lineup_of(each), teams[each.game_id or 0]) for each in played)
    tie.games = [score for score in scores if score]
    tie.save(update_fields=["games"])
    follow(tie.cup_id)


def follow(cup_id: int, *, replay: bool = False) -> None:
    """With `replay`, ties played between other sides start afresh. Their games still count."""
    state = CupState(Cup.objects.select_related("league", "mode__league").get(pk=cup_id), replay=replay)
    _move_sides(state)
    for number, tie in state.ties.items():
        # An undo or a correction may leave a game that is not needed, or not yet.
        if spare := state.unfinished.get(tie.pk, [])[number not in state.progress.verdicts :]:
            release(tie.lobbies.filter(pk__in=[lobby.pk for lobby in spare]).unplayed())
    due, today = list(_due(state)), state.cup.league.today()
    _open(state, [tie for tie in due if not tie.day or tie.day <= today])
    state.cup.next_day = min((tie.day for tie in due if tie.day and tie.day > today), default=None)
    _store_standing(state)
    note_change(cup=state.cup, night__ended_at=None)


def release(lobbies: LobbyQuerySet) -> None:
    """They are no longer the cup's. Those that nobody has reported are cancelled."""
    theirs = Lobby.objects.filter(pk__in=list(lobbies.values_list("pk", flat=True)))
    theirs.update(tie=None)
    cancel_unplayed(theirs, EVENSIDE, Lobby.Cancelled.REPLACED)


def _score(seated: Sequence[Sequence[int]], teams: Sequence[StoredTeam]) -> Score | None:
    """An edit may have put the teams in the other order, or made it a game of other people."""
    if len(teams) != 2:
        return None

    def in_common(order: Sequence[StoredTeam]) -> int:
        return sum(len({*side} & {*team.players}) for side, team in zip(seated, order, strict=True))

    first, second = order = max(teams, teams[::-1], key=in_common)
    if not in_common(order):
        return None
    scores = [] if first.score is None or second.score is None else [first.score, second.score]
    lead = (first.rank < second.rank) - (first.rank > second.rank)
    return Score(lead, scores, sum(first.sets) - sum(second.sets))


def _move_sides(state: CupState) -> None:
    moved = []
    for number, tie in state.ties.items():
        if (sides := state.progress.ties[number].sides) != (tie.first, tie.second):
            if tie.first and tie.second:
                release(tie.lobbies.all())
                state.unfinished.pop(tie.pk, None)
            (tie.first, tie.second), tie.games, tie.awarded = sides, [], None
            moved.append(tie)
    Tie.objects.bulk_update(moved, ["first", "second", "games", "awarded"], batch_size=100)


def _due(state: CupState) -> Iterator[Tie]:
    """Those that need a lobby. In a group without dates, each waits for its sides' earlier ties."""
    engaged: set[int] = set()
    for number, tie in state.ties.items():
        if number in state.progress.verdicts or not (tie.first and tie.second):
            continue
        is_next = (
            bool(tie.day or tie.games) or tie.stage != GROUP or engaged.isdisjoint((tie.first, tie.second))
        )
        # Two entrants may have become one person since, by a merge.
        if is_next and tie.pk not in state.unfinished and _are_distinct(state, tie):
            yield tie
        if not (state.progress.ties[number].is_reported and tie.best_of == 1):
            engaged |= {tie.first, tie.second}


def _are_distinct(state: CupState, tie: Tie) -> bool:
    return set(state.players(tie.first)).isdisjoint(state.players(tie.second))


def _open(state: CupState, ties: Sequence[Tie]) -> None:
    if not ties:
        return
    mode, lineups = state.cup.mode, [[state.players(tie.first), state.players(tie.second)] for tie in ties]
    forecaster = load_forecaster(official_ladder(mode), {*chain(*chain(*lineups))})
    turns, requests = Turn.objects.bulk_create(Turn(mode=mode, number=1) for _ in ties), []
    for tie, turn, lineup in zip(ties, turns, lineups, strict=True):
        seating = Seating(forecaster=forecaster, teams=lineup, origin=Lobby.Origin.CUP)
        names = [state.entrants[seed or 0].name for seed in (tie.first, tie.second)]
        requests.append(LobbyRequest(turn, seating, tie=tie, team_names=names * any(names)))
    open_lobbies(requests, EVENSIDE)


def _store_standing(state: CupState) -> None:
    cup, progress = state.cup, state.progress
    champion = next((seed for seed, each in state.entrants.items() if each.place == 1), None)
    place_of = {seed: place for place, seed in progress.places.items()}
    for seed, entrant in state.entrants.items():
        if entrant.place != place_of.get(seed):
            Entrant.objects.filter(pk=entrant.pk).update(place=place_of.get(seed))
    if progress.places.get(1) not in (None, champion):
        log_event(cup.league, EVENSIDE, WON, cup, after={"players": state.players(progress.places[1])})
    if progress.questions and not cup.has_question:
        log_event(cup.league, EVENSIDE, "cup.questioned", cup)
    cup.has_question = bool(progress.questions)
    cup.ended_at = (cup.ended_at or timezone.now()) if progress.is_over else None
    cup.save(update_fields=["has_question", "ended_at", "next_day"])
