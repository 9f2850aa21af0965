"""The captains' draft. Those still to be picked have seats without a team."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain

from league.actors import Actor
from league.errors import Conflict, NotAllowed, Refusal
from league.models import Player
from league.services.changes import log_event, writing
from matchmaking.algorithms import draft as drafting
from matchmaking.algorithms.request import TeamRequest
from matchmaking.algorithms.wishes import WishConflict
from matchmaking.lobbies.checks import check_seen, moved_on
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.lobbies.matchups import Captains, Matchup, matchup_of, without_secrets
from matchmaking.lobbies.queries import lineup_of, live_seats, own_bench, reload, unpicked
from matchmaking.lobbies.seating import Seating, log_teams, reseat
from matchmaking.models import Draft, Lobby, Night
from matchmaking.nights.queries import ids_here, lobbies_of
from matchmaking.wishes.stored import dump_wishes


@dataclass
class _Board:
    """Where a draft stands, by player id."""

    teams: list[list[int]]
    available: list[int]
    sizes: list[int]

    @classmethod
    def of(cls, lobby: Lobby) -> "_Board":
        return cls(lineup_of(lobby), [seat.player_id for seat in unpicked(lobby)], list(lobby.draft.sizes))

    @classmethod
    def previous(cls, lobby: Lobby) -> "_Board":
        return cls(*(lobby.draft.previous[name] for name in ("teams", "available", "sizes")))

    @property
    def players(self) -> list[int]:
        return [*chain(*self.teams), *self.available]

    def replace(self, leaving: int | None, joining: int | None) -> None:
        """A captain with no substitute is followed by their first pick, or else the strongest unpicked."""
        group = next((each for each in self.teams if leaving in each), self.available)
        place = group.index(leaving) if leaving else len(group)
        group[place : place + 1] = [joining] if joining else []
        for team in self.teams:
            if not team and not self.available:
                raise Refusal("Every team needs at least one player.", code="empty_team", field="teams")
            if not team:
                team.append(self.available.pop(0))
        numbers = range(len(self.teams))
        if not leaving:
            self.sizes[min(numbers, key=self.sizes.__getitem__)] += 1
        elif not joining:
            with_room = [number for number in numbers if len(self.teams[number]) < self.sizes[number]]
            self.sizes[max(reversed(with_room), key=self.sizes.__getitem__)] -= 1

    def load(self, lobby: Lobby) -> tuple[Matchup, drafting.Picks]:
        matchup = matchup_of(lobby, self.players, self.sizes, own_bench(lobby), lobby.night)
        return matchup, drafting.Picks(tuple(map(tuple, self.teams)), lobby.draft.snake)


def first_step(matchup: Matchup, captains: Captains, snake: bool) -> Seating:
    return _step(matchup, drafting.start_draft(matchup.official, captains, snake), Draft(snake=snake))


def captain_to_pick(lobby: Lobby) -> int | None:
    team = lobby.draft.team_to_pick if lobby.is_drafting else None
    return lineup_of(lobby)[team - 1][0] if team else None


def pick(lobby: Lobby, actor: Actor, player: Player, *, seen: int | None = None) -> Lobby:
    """The team whose turn it is takes the player. A captain's pick may break a must that they cannot see."""
    _read(lobby, actor, seen)
    captain = captain_to_pick(lobby)
    if not actor.may_act_for(captain):
        raise NotAllowed("Only the captain whose turn it is, or an organizer, can pick.")
    matchup, picks = _Board.of(lobby).load(lobby)
    request = _keepable(matchup.official if actor.is_organizer else without_secrets(matchup.official), picks)
    picks = drafting.pick(replace(request, names={**request.names, player.pk: player.name}), picks, player.pk)
    seating = _step(matchup, picks, _next_draft(lobby, player.pk, captain))
    return _store(lobby, actor, seating, "draft.picked", [player.pk])


def finish_draft(lobby: Lobby, actor: Actor, *, seen: int | None = None) -> Lobby:
    """Fill the teams as fairly as the picks so far allow."""
    _read(lobby, actor, seen)
    matchup, picks = _Board.of(lobby).load(lobby)
    teams = drafting.finish(_keepable(matchup.official, picks), picks).teams
    return _store(lobby, actor, _step(matchup, replace(picks, teams=teams), _next_draft(lobby)))


def undoable_pick(lobby: Lobby, actor: Actor) -> int | None:
    """The player who was just picked, if nothing has happened since and this actor may take it back."""
    picked = _last_step(lobby).get("players")
    return picked[0] if picked and actor.may_act_for(picked[1]) else None


def undo_pick(lobby: Lobby, actor: Actor, *, seen: int | None = None) -> Lobby:
    reload(lobby)
    check_seen(lobby, seen)
    if not (picked := undoable_pick(lobby, actor)):
        raise Conflict("There is no pick that you can take back.", code="nothing_to_undo")
    return _store(lobby, actor, _put_back(lobby), "draft.undone", [picked])


def plan_replacement(lobby: Lobby, leaving: Player | None, joining: Player | None) -> Seating:
    board = _Board.of(lobby)
    for gone in _absent(lobby, board.players) - {leaving.pk if leaving else None}:
        board.replace(gone, None)
    board.replace(leaving.pk if leaving else None, joining.pk if joining else None)
    return _step(*board.load(lobby), _next_draft(lobby))


def follow_night(night: Night, actor: Actor, came: Sequence[int] = ()) -> None:
    """Call it after any change of attendance, with no lock held."""
    for lobby in lobbies_of(night).unplayed().exclude(draft=None):
        # If someone picks at this very moment, the next step of the draft catches up.
        with suppress(Conflict):
            _follow_attendance(lobby, actor, came)


def _follow_attendance(lobby: Lobby, actor: Actor, came: Sequence[int] = ()) -> None:
    """Whoever has left is taken out, and the bench comes on. If they come straight back, it is all undone."""
    reload(lobby)
    if _last_step(lobby):
        before, now = _Board.previous(lobby).players, _Board.of(lobby).players
        returning = set(before).difference(now)
        if returning & set(came) and not _absent(lobby, before) and not live_seats(lobby.league, returning):
            seating = replace(_put_back(lobby), bench=list(set(now) - set(before)))
            _store(lobby, actor, seating, "draft.undone", list(returning))
    if not lobby.is_drafting or not (gone := _absent(lobby, (board := _Board.of(lobby)).players)):
        return
    bench = [player.pk for player in own_bench(lobby)]
    away = {*_absent(lobby, bench), *live_seats(lobby.league, bench).values_list("player", flat=True)}
    waiting = (player for player in bench if player not in away)
    try:
        for player in sorted(gone):
            substitute = next(waiting, None)
            if substitute:
                board.replace(None, substitute)
            board.replace(player, None)
    except Refusal:
        with writing(lobby.league):
            cancel_unplayed(lobby.league.lobbies.filter(pk=lobby.pk), actor)
        reload(lobby)
    else:
        _store(lobby, actor, _step(*board.load(lobby), _next_draft(lobby)), "draft.left", sorted(gone))


def _step(matchup: Matchup, picks: drafting.Picks, draft: Draft) -> Seating:
    """The last player needs no picking."""
    request = replace(_keepable(matchup.official, picks), tolerance=0)
    outlook = drafting.outlook(request, picks)
    if len(outlook.available) == 1:
        picks = drafting.pick(request, picks, outlook.available[0])
        outlook = drafting.outlook(request, picks)
    draft.team_to_pick = None if outlook.turn is None else outlook.turn + 1
    draft.sizes, draft.chances = list(request.sizes), list(outlook.chances)
    draft.suggestion_id = outlook.suggestion
    if not outlook.available:
        return matchup.seating(matchup.explain(picks.teams), origin=Lobby.Origin.DRAFTED, draft=draft)
    return Seating(
        forecaster=matchup.forecaster,
        teams=picks.teams,
        unpicked=outlook.available,
        bench=matchup.bench,
        origin=Lobby.Origin.DRAFTED,
        own_wishes=dump_wishes(matchup.own_wishes, matchup.present),
        draft=draft,
    )


def _keepable(request: TeamRequest, picks: drafting.Picks) -> TeamRequest:
    """Less the musts that a captain's pick or a change of players has put out of reach."""
    for each in (request, without_secrets(request)):
        try:
            drafting.check_musts(each, picks.teams)
        except WishConflict:
            continue
        return each
    return replace(request, wishes=())


def _next_draft(lobby: Lobby, *pick: int | None) -> Draft:
    previous = vars(_Board.of(lobby)) | {"version": lobby.version + 1, "players": list(pick)}
    return Draft(pk=lobby.draft.pk, snake=lobby.draft.snake, previous=previous)


def _last_step(lobby: Lobby) -> dict[str, list[int]]:
    previous = lobby.draft.previous if hasattr(lobby, "draft") else {}
    return previous if previous.get("version") == lobby.version else {}


def _put_back(lobby: Lobby) -> Seating:
    return _step(*_Board.previous(lobby).load(lobby), Draft(pk=lobby.draft.pk, snake=lobby.draft.snake))


def _absent(lobby: Lobby, players: Sequence[int]) -> set[int]:
    return set(players) - ids_here(lobby.night) if lobby.night else set()


def _read(lobby: Lobby, actor: Actor, seen: int | None) -> None:
    # In case a departure came too late for the step before.
    _follow_attendance(lobby, actor)
    if not lobby.is_drafting:
        raise Conflict("Nobody is picking in this lobby.", code="draft_over")
    check_seen(lobby, seen)


def _store(
    lobby: Lobby, actor: Actor, seating: Seating, action: str = "", players: Sequence[int] = ()
) -> Lobby:
    with writing(lobby.league):
        if _absent(lobby, seating.players):
            raise moved_on("One of these players has left meanwhile.")
        reseat(lobby, actor, seating)
        if action:
            log_event(lobby.league, actor, action, lobby, after={"players": list(players)})
        if not seating.unpicked:
            log_teams(lobby, actor, "lobby.created", seating)
    return lobby
