"""Making a lobby's teams, changing them, and turning the lobby into a game.

Each service searches first and takes the league's lock only to store what it found, unless it adds guests.
"""

from collections.abc import Sequence
from datetime import date, datetime
from itertools import chain

from league.errors import Conflict, Refusal, listed
from league.models import Game, Mode, Player
from league.results import GameResult, TeamResult, check_lineup
from league.services.changes import Actor, writing
from league.services.games import record_game
from matchmaking.algorithms.puzzle import edge
from matchmaking.algorithms.substitution import rebalance as smallest_changes
from matchmaking.algorithms.teams import Proposal, propose
from matchmaking.algorithms.wishes import Wish
from matchmaking.lobbies import seating
from matchmaking.lobbies.matchups import load_matchup, matchup_of
from matchmaking.lobbies.queries import lineup_of, same_split
from matchmaking.lobbies.shapes import Shape
from matchmaking.models import Lobby, Night
from matchmaking.nights.queries import players_here
from matchmaking.wishes.stored import dump_wishes
from ratings.queries.ladders import Forecaster, load_forecaster, official_ladder
from ratings.systems.base import Lineup


def propose_teams(mode: Mode, players: Sequence[Player], teams: int = 2) -> tuple[Forecaster, list[Proposal]]:
    """The fairest teams that keep the standing musts, and some alternatives. Nothing is stored."""
    matchup = load_matchup(mode, players, Shape(teams))
    return matchup.forecaster, [matchup.judge(proposal) for proposal in propose(matchup.request)]


def create_lobby(
    mode: Mode,
    actor: Actor,
    references: Sequence[str],
    *,
    teams: int = 2,
    sizes: Sequence[int] = (),
    equal: bool = False,
    wishes: Sequence[Wish] = (),
    night: Night | None = None,
    variety: bool = False,
    playing: Sequence[int] = (),
    create_guests: bool = False,
    token: str = "",
) -> Lobby:
    """The fairest teams; with `variety`, the freshest within the mode's tolerance.

    `wishes` hold for this lobby alone, beside the standing ones. In a `night`, its wishes and turns on the
    bench apply too, and its unplayed lobby is cancelled. A token seen a moment ago makes nothing new.
    The players whose ids are in `playing` are spared the bench.
    """
    shape = Shape(teams, tuple(sizes), equal)
    with seating.guests_on_trial(mode, create_guests):
        players = seating.gather(mode, actor, references, shape, create_guests)
        matchup = load_matchup(
            mode, players, shape, night=night, wishes=wishes, variety=variety, playing=playing
        )
        proposals = propose(matchup.request)
        offers = [seating.offer(matchup, proposal) for proposal in proposals]
        offers[1:] = sorted(offers[1:], key=lambda offer: edge(offer["chances"]))
        chosen = matchup.judge(proposals[0])
        return seating.store(
            mode, actor, matchup, chosen, night, token, proposals=offers, matched_on=matchup.matched_on
        )


def open_lobby(
    mode: Mode,
    actor: Actor,
    lineup: Lineup,
    *,
    origin: str,
    matched_on: str = "",
    forecaster: Forecaster | None = None,
    best_chances: Sequence[float] = (),
    wishes: Sequence[Wish] = (),
) -> Lobby:
    """A lobby of ready-made teams, given as player ids, in no night. Nothing is searched.

    A `forecaster` must be the official ladder's. `wishes` are kept for later changes to the teams.
    """
    check_lineup([[f"id:{player}" for player in team] for team in lineup])
    players = [player for team in lineup for player in team]
    with writing(mode.league):
        lobby = Lobby(league=mode.league, mode=mode, origin=origin, matched_on=matched_on)
        lobby.best_chances, lobby.own_wishes = list(best_chances), dump_wishes(wishes, players)
        seating.seat(lobby, forecaster or load_forecaster(official_ladder(mode), players), lineup, {})
        seating.log_teams(lobby, actor, "lobby.created")
    return lobby


def rematch(earlier: Lobby, actor: Actor, *, token: str = "") -> Lobby:
    """The same teams again, at the odds that the ratings give now."""
    lineup = lineup_of(earlier)
    if len(lineup) < 2:
        raise Conflict("This lobby has no teams to play again.", code="no_teams")
    night = earlier.night if earlier.running_night and earlier.running_night.is_live else None
    bench = [seat.player_id for seat in earlier.bench.all()]
    if night:
        bench = [player.pk for player in players_here(night)]
        if gone := [seat.player.name for seat in earlier.seats.all() if seat.player_id not in bench]:
            raise Conflict(f"A rematch needs {listed(gone)}, who left.", code="player_left")
    matchup = matchup_of(earlier, lineup, bench, night)
    fields = {"origin": earlier.origin, "matched_on": earlier.matched_on}
    return seating.store(earlier.mode, actor, matchup, matchup.explain(lineup), night, token, **fields)


def set_teams(lobby: Lobby, actor: Actor, lineup: Lineup) -> Lobby:
    """Seat the same players differently. A must that this breaks is reported, not refused."""
    seating.check_open(lobby)
    return _rearrange(lobby, actor, lineup_of(lobby), lineup)


def move_player(lobby: Lobby, actor: Actor, player_id: int, team: int) -> Lobby:
    seating.check_open(lobby)
    before = lineup_of(lobby)
    lineup = [[player for player in players if player != player_id] for players in before]
    if not 1 <= team <= len(lineup):
        raise Refusal(f"This lobby has no team {team}.", code="unknown_team", field="team")
    lineup[team - 1].append(player_id)
    return _rearrange(lobby, actor, before, lineup)


def substitute(
    lobby: Lobby,
    actor: Actor,
    leaving: Player | None,
    joining: Player | None,
    *,
    rebalance: bool = False,
    to_bench: bool = False,
) -> Lobby:
    """Put one player in another's seat. With only one of the two, a team shrinks or the smallest grows.

    The lobby's proposals become the smallest changes that restore balance, and `rebalance` takes the first.
    The leaving player has gone home, unless sent `to_bench`.
    """
    seating.check_open(lobby)
    before = lineup_of(lobby)
    lineup = _substituted(before, leaving, joining)
    bench = [seat.player_id for seat in lobby.bench.all()] + ([leaving.pk] if leaving and to_bench else [])
    matchup = matchup_of(lobby, lineup, bench, lobby.night)
    changes = smallest_changes(matchup.request, lineup)
    balanced = rebalance or not changes[0].moved
    chosen = matchup.judge(changes[0].proposal) if balanced else matchup.explain(lineup)
    offers = [
        seating.offer(matchup, change.proposal) | {"rebalances": True} for change in changes if change.moved
    ]
    with writing(lobby.league):
        seating.check_unchanged(lobby, before)
        lobby.proposals, lobby.matched_on = offers, matchup.matched_on if balanced else ""
        if changes[0].moved:
            lobby.origin = Lobby.Origin.BALANCED if rebalance else Lobby.Origin.EDITED
        seating.seat_explained(lobby, matchup, chosen)
        if lobby.night and joining:
            seating.mark_here(lobby.night, [joining.pk])
        if lobby.night and leaving and not to_bench:
            seating.mark_here(lobby.night, [leaving.pk], here=False)
        seating.log_teams(lobby, actor, "lobby.changed")
    return lobby


def cancel_lobby(lobby: Lobby, actor: Actor) -> Lobby:
    with writing(lobby.league):
        lobby.refresh_from_db()
        if not lobby.is_drafting:
            seating.check_open(lobby)
        seating.cancel(lobby, actor)
    return lobby


def record_result(
    lobby: Lobby,
    actor: Actor,
    *,
    ranks: Sequence[int | None] = (),
    scores: Sequence[float | None] = (),
    played_at: date | datetime | None = None,
) -> Game:
    """Ranks, scores or both, in the order of the teams. The same result again returns the same game."""
    with writing(lobby.league):
        lobby.refresh_from_db()
        if not lobby.game:
            seating.check_open(lobby)
        lineup = lineup_of(lobby)
        ranks, scores = ranks or [None] * len(lineup), scores or [None] * len(lineup)
        if not len(ranks) == len(scores) == len(lineup):
            raise Refusal(
                f"Give a result for each of the {len(lineup)} teams.", code="missing_result", field="teams"
            )
        if lobby.game and _has_result(lobby.game, ranks, scores):
            return lobby.game
        seating.check_open(lobby)
        teams = tuple(
            TeamResult(tuple(f"id:{player}" for player in players), rank, score)
            for players, rank, score in zip(lineup, ranks, scores, strict=True)
        )
        lobby.game = game = record_game(lobby.mode, actor, GameResult(teams, played_at))
        lobby.status = Lobby.Status.PLAYED
        lobby.save(update_fields=["game", "status"])
        seating.keep_alive(lobby.night_id)
    return game


def _has_result(game: Game, ranks: Sequence[float | None], scores: Sequence[float | None]) -> bool:
    teams = list(game.teams.all())
    return [team.score for team in teams] == list(scores) and all(
        rank in (None, team.rank) for rank, team in zip(ranks, teams, strict=False)
    )


def _rearrange(lobby: Lobby, actor: Actor, before: Lineup, lineup: Lineup) -> Lobby:
    if sorted(chain(*lineup)) != sorted(chain(*before)):
        message = "The teams must hold each of the lobby's players once."
        raise Refusal(message, code="wrong_players", field="teams")
    _check_teams(lineup)
    matchup = matchup_of(lobby, lineup, [seat.player_id for seat in lobby.bench.all()], lobby.night)
    explained = matchup.explain(lineup)
    with writing(lobby.league):
        seating.check_unchanged(lobby, before)
        offered = any(same_split(lineup, proposal["teams"]) for proposal in lobby.proposals)
        lobby.origin = Lobby.Origin.BALANCED if offered else Lobby.Origin.EDITED
        lobby.matched_on = matchup.matched_on if offered else ""
        seating.seat_explained(lobby, matchup, explained)
        seating.log_teams(lobby, actor, "lobby.changed")
    return lobby


def _substituted(before: Lineup, leaving: Player | None, joining: Player | None) -> Lineup:
    _check_teams(before)
    lineup, playing = [list(team) for team in before], set(chain(*before))
    if not leaving and not joining:
        raise Refusal("Say who leaves, who joins, or both.", code="no_substitute")
    if leaving and leaving.pk not in playing:
        raise Conflict(f"{leaving.name} is not in these teams.", code="not_playing", field="leaving")
    if joining and joining.pk in playing:
        raise Conflict(f"{joining.name} is already playing.", code="duplicate_player", field="joining")
    team = next(team for team in lineup if leaving.pk in team) if leaving else min(lineup, key=len)
    if leaving:
        team.remove(leaving.pk)
    if joining:
        team.append(joining.pk)
    _check_teams(lineup)
    return lineup


def _check_teams(lineup: Lineup) -> None:
    if len(lineup) < 2 or not all(lineup):
        raise Refusal("Every team needs at least one player.", code="empty_team", field="teams")
