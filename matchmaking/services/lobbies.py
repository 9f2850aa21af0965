"""Making a lobby's teams, changing them, and turning the lobby into a game."""

from collections.abc import Sequence
from datetime import date, datetime

from league.errors import Conflict, Refusal
from league.models import Game, Mode, Player
from league.results import MAX_PLAYERS, GameResult, TeamResult
from league.services.changes import Actor, log_event, writing
from league.services.games import record_game
from league.services.players import find_or_create_players
from matchmaking.algorithms.request import check_distinct
from matchmaking.algorithms.teams import Proposal, TeamRequest, even_sizes, propose
from matchmaking.models import Lobby, Seat
from matchmaking.queries.lobbies import lineup_of, same_split
from ratings.queries.ladders import Forecaster, load_forecaster, official_ladder
from ratings.systems.base import Lineup


def propose_teams(mode: Mode, players: Sequence[Player], teams: int = 2) -> tuple[Forecaster, list[Proposal]]:
    """The fairest teams and some alternatives. Nothing is stored."""
    names = {player.pk: player.name for player in players}
    sizes = even_sizes(len(players), teams)
    check_distinct([player.pk for player in players], names)
    forecaster = load_forecaster(official_ladder(mode), names.keys())
    system = forecaster.system
    request = TeamRequest(
        ratings=forecaster.means(),
        names=names,
        sizes=sizes,
        team_terms=system.team_terms,
        win_chances=system.win_chances,
    )
    return forecaster, propose(request)


def create_lobby(
    mode: Mode, actor: Actor, references: Sequence[str], *, teams: int = 2, create_guests: bool = False
) -> Lobby:
    league = mode.league
    if len(references) > MAX_PLAYERS:
        raise Refusal(f"A game has at most {MAX_PLAYERS} players.", code="game_too_large", field="players")
    with writing(league):
        players = find_or_create_players(
            league, actor, references, create=create_guests, field="players", is_guest=True
        )
        forecaster, proposals = propose_teams(mode, players, teams)
        offered = [
            {"teams": list(map(list, each.teams)), "chances": list(each.chances)} for each in proposals
        ]
        lobby = Lobby(league=league, mode=mode, proposals=offered, proven=proposals[0].proven)
        _seat(lobby, forecaster, proposals[0].teams)
        _log(lobby, actor, "lobby.created")
    return lobby


def rematch(earlier: Lobby, actor: Actor) -> Lobby:
    """The same teams again, at the odds that the ratings give now."""
    lineup = lineup_of(earlier)
    with writing(earlier.league):
        lobby = Lobby(league=earlier.league, mode=earlier.mode, origin=earlier.origin)
        _seat(lobby, _forecaster(earlier.mode, lineup), lineup)
        _log(lobby, actor, "lobby.created")
    return lobby


def set_teams(lobby: Lobby, actor: Actor, lineup: Lineup) -> Lobby:
    """Seat the same players differently."""
    with writing(lobby.league):
        _check_open(lobby)
        seated = sorted(lobby.seats.values_list("player", flat=True))
        if sorted(player for team in lineup for player in team) != seated:
            raise Refusal(
                "The teams must hold each of the lobby's players once.", code="wrong_players", field="teams"
            )
        if len(lineup) < 2 or not all(lineup):
            raise Refusal("Every team needs at least one player.", code="empty_team", field="teams")
        offered = any(same_split(lineup, proposal["teams"]) for proposal in lobby.proposals)
        lobby.origin = Lobby.Origin.BALANCED if offered else Lobby.Origin.EDITED
        _seat(lobby, _forecaster(lobby.mode, lineup), lineup)
        _log(lobby, actor, "lobby.changed")
    return lobby


def move_player(lobby: Lobby, actor: Actor, player_id: int, team: int) -> Lobby:
    with writing(lobby.league):
        _check_open(lobby)
        lineup = [[player for player in players if player != player_id] for players in lineup_of(lobby)]
        if not 1 <= team <= len(lineup):
            raise Refusal(f"This lobby has no team {team}.", code="unknown_team", field="team")
        lineup[team - 1].append(player_id)
        return set_teams(lobby, actor, lineup)


def cancel_lobby(lobby: Lobby, actor: Actor) -> Lobby:
    with writing(lobby.league):
        _check_open(lobby)
        lobby.status = Lobby.Status.CANCELLED
        lobby.save(update_fields=["status"])
        log_event(lobby.league, actor, "lobby.cancelled", lobby)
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
        lineup = lineup_of(lobby)
        ranks, scores = (list(values) or [None] * len(lineup) for values in (ranks, scores))
        if not len(ranks) == len(scores) == len(lineup):
            raise Refusal(
                f"Give a result for each of the {len(lineup)} teams.", code="missing_result", field="teams"
            )
        if lobby.game and _has_result(lobby.game, ranks, scores):
            return lobby.game
        _check_open(lobby)
        teams = tuple(
            TeamResult(tuple(f"id:{player}" for player in players), rank, score)
            for players, rank, score in zip(lineup, ranks, scores, strict=True)
        )
        lobby.game = game = record_game(lobby.mode, actor, GameResult(teams, played_at))
        lobby.status = Lobby.Status.PLAYED
        lobby.save(update_fields=["game", "status"])
    return game


def _has_result(game: Game, ranks: Sequence[float | None], scores: Sequence[float | None]) -> bool:
    teams = list(game.teams.all())
    return [team.score for team in teams] == list(scores) and all(
        rank in (None, team.rank) for rank, team in zip(ranks, teams, strict=False)
    )


def _forecaster(mode: Mode, lineup: Lineup) -> Forecaster:
    return load_forecaster(official_ladder(mode), [player for team in lineup for player in team])


def _seat(lobby: Lobby, forecaster: Forecaster, lineup: Lineup) -> None:
    lobby.system = forecaster.ladder.system
    lobby.chances = forecaster.system.win_chances(lineup)
    lobby.save()
    Seat.objects.filter(lobby=lobby).delete()
    Seat.objects.bulk_create(
        Seat(lobby=lobby, player_id=player, team=number, rating=forecaster.system.skill(player).rating)
        for number, team in enumerate(lineup, 1)
        for player in team
    )
    lobby.refresh_from_db()


def _check_open(lobby: Lobby) -> None:
    lobby.refresh_from_db()
    if lobby.status == Lobby.Status.PLAYED:
        raise Conflict("This lobby already has a result. Edit its game to change it.", code="lobby_ended")
    if not lobby.is_open:
        raise Conflict("This lobby was cancelled.", code="lobby_ended")


def _log(lobby: Lobby, actor: Actor, action: str) -> None:
    teams = [{"players": players} for players in lineup_of(lobby)]
    log_event(lobby.league, actor, action, lobby, after={"teams": teams})
