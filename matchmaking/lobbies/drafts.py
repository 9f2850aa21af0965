"""The captains' draft. Its lobby has no seats until the last pick."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Literal

from league.errors import Conflict, NotAllowed
from league.models import Mode, Player, Role
from league.services.changes import Actor, log_event, writing
from matchmaking.algorithms import draft as drafting
from matchmaking.algorithms.wishes import Wish
from matchmaking.lobbies import seating
from matchmaking.lobbies.matchups import Matchup, load_matchup
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Draft, Lobby, Night
from matchmaking.wishes.stored import load_wishes
from ratings.systems.base import Lineup

Captains = Literal["rating", "random"] | Sequence[int]
NOT_YOUR_PICK = "Only the captain whose turn it is, or an organizer, can pick."


def start_draft(
    mode: Mode,
    actor: Actor,
    references: Sequence[str],
    *,
    teams: int = 2,
    sizes: Sequence[int] = (),
    equal: bool = False,
    captains: Captains = "rating",
    snake: bool = True,
    wishes: Sequence[Wish] = (),
    night: Night | None = None,
    create_guests: bool = False,
    token: str = "",
) -> Lobby:
    """As `create_lobby`, but captains pick: the best rated, drawn by lot, or given as player ids."""
    shape = Shape(teams, tuple(sizes), equal)
    with seating.guests_on_trial(mode, create_guests):
        players = seating.gather(mode, actor, references, shape, create_guests)
        chosen = () if isinstance(captains, str) else captains
        matchup = load_matchup(mode, players, shape, night=night, wishes=wishes, variety=True, playing=chosen)
        state = drafting.start_draft(matchup.official, captains, snake)
        step = _Step(matchup, state)
        with writing(mode.league):
            if earlier := seating.made_before(mode, token):
                return earlier
            lobby = seating.new_lobby(mode, actor, matchup, night, token=token, origin=Lobby.Origin.DRAFTED)
            lobby.status, lobby.system = Lobby.Status.DRAFTING, matchup.forecaster.ladder.system
            seating.check_not_in_a_queued_game(lobby, [*matchup.official.ratings])
            lobby.save()
            seating.set_bench(lobby, matchup.bench)
            log_event(mode.league, actor, "draft.started", lobby, after={"players": [*chain(*state.teams)]})
            step.save(Draft(lobby=lobby, snake=snake, sizes=list(matchup.official.sizes)), actor)
    return lobby


def pick(lobby: Lobby, actor: Actor, player: Player, *, captain: Player | None = None) -> Lobby:
    """The team whose turn it is takes the player. A `captain` may pick only on their own turn."""
    draft, matchup, state = _load(lobby)
    if captain and captain.pk != draft.captain_to_pick:
        raise NotAllowed(NOT_YOUR_PICK)
    request = replace(matchup.official, names={**matchup.official.names, player.pk: player.name})
    step = _Step(matchup, drafting.pick(request, state, player.pk))
    with writing(lobby.league):
        _check_unchanged(draft, state)
        log_event(lobby.league, actor, "draft.picked", lobby, after={"players": [player.pk]})
        step.save(draft, actor)
    return lobby


def finish_draft(lobby: Lobby, actor: Actor) -> Lobby:
    """Fill the teams as fairly as the picks so far allow."""
    draft, matchup, state = _load(lobby)
    step = _Step(matchup, replace(state, teams=drafting.finish(matchup.official, state).teams))
    with writing(lobby.league):
        _check_unchanged(draft, state)
        step.save(draft, actor)
    return lobby


def picker(role: Role, player: Player | None) -> Player | None:
    """The `captain` to give to `pick`: nobody for an organizer, who may pick for any team."""
    if role >= Role.ORGANIZER:
        return None
    if player is None:
        raise NotAllowed(NOT_YOUR_PICK)
    return player


class _Step:
    """A draft's next state, worked out before the lock is taken. The last player needs no picking."""

    def __init__(self, matchup: Matchup, state: drafting.Draft) -> None:
        request = replace(matchup.official, tolerance=0)
        outlook = drafting.outlook(request, state)
        if len(outlook.available) == 1:
            state = drafting.pick(request, state, outlook.available[0])
            outlook = drafting.outlook(request, state)
        self.matchup, self.teams, self.outlook = matchup, state.teams, outlook
        self.finished = None if outlook.available else matchup.explain(state.teams)

    def save(self, draft: Draft, actor: Actor) -> None:
        lobby, outlook = draft.lobby, self.outlook
        seating.check_exist(lobby, self.matchup.present)
        draft.teams, draft.available = _as_lists(self.teams), list(outlook.available)
        draft.turn = None if outlook.turn is None else outlook.turn + 1
        draft.chances, draft.suggestion_id = list(outlook.chances), outlook.suggestion
        draft.save()
        seating.keep_alive(lobby.night_id)
        if self.finished:
            lobby.status = Lobby.Status.OPEN
            seating.seat_explained(lobby, self.matchup, self.finished)
            seating.log_teams(lobby, actor, "lobby.created")


def _load(lobby: Lobby) -> tuple[Draft, Matchup, drafting.Draft]:
    _check_drafting(lobby)
    draft = lobby.draft
    playing = [*chain(*draft.teams), *draft.available]
    players = list(lobby.league.players.filter(pk__in=playing))
    if len(players) < len(playing):
        raise Conflict("A player in this draft has been removed. Start a new one.", code="player_removed")
    matchup = load_matchup(
        lobby.mode,
        players + [seat.player for seat in lobby.bench.select_related("player")],
        Shape(sizes=tuple(draft.sizes)),
        night=lobby.night,
        wishes=load_wishes(lobby.own_wishes),
        playing=playing,
    )
    return draft, matchup, drafting.Draft(tuple(map(tuple, draft.teams)), draft.snake)


def _check_drafting(lobby: Lobby) -> None:
    lobby.refresh_from_db()
    if not lobby.is_drafting:
        raise Conflict("Nobody is picking in this lobby.", code="draft_over")


def _check_unchanged(draft: Draft, state: drafting.Draft) -> None:
    _check_drafting(draft.lobby)
    if Draft.objects.get(pk=draft.pk).teams != _as_lists(state.teams):
        raise Conflict("Someone else has just picked.", code="changed_meanwhile")


def _as_lists(teams: Lineup) -> list[list[int]]:
    return [list(team) for team in teams]
