"""Recording, editing, voiding and restoring games."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Max
from django.utils import timezone

from league.actors import Actor
from league.bulk import insert_rows
from league.errors import Conflict, Refusal
from league.models import Game, League, Mode, Participation, Player, Team
from league.queries.games import Position, StoredTeam, position_of, stored_teams
from league.results import GameResult, check_largest, checked
from league.services.changes import log_event, validate, writing
from league.services.players import find_or_create_players
from league.services.stats import check_possible, with_modes_stats
from league.services.team_facts import with_fitting_sets
from league.signals import game_changed, history_changed
from league.stats import without_impossible
from league.timing import Timing, after_others_that_day, timing_of
from league.tokens import hash_token


class Edit(NamedTuple):
    game: Game
    old_teams: Sequence[StoredTeam]
    teams: Sequence[StoredTeam]
    # New values of the game's own fields.
    fields: Mapping[str, Any]


class Stored(NamedTuple):
    game: Game
    teams: Sequence[StoredTeam]
    names: Mapping[int, str]


def record_game(
    mode: Mode,
    actor: Actor,
    result: GameResult,
    *,
    players: Sequence[Player] = (),
    create_players: bool = False,
    token: str = "",
) -> Game:
    """Store a game, played now unless the result says when. A token seen before stores nothing new.

    A caller that has the `players` already gives them, in the order in which the result names them.
    """
    with writing(mode.league):
        if token and (earlier := mode.league.games.exclude(token="").filter(token=token).first()):
            return earlier
        players = players or named_players(mode, actor, result, create=create_players)
        return store_game(mode, actor, result, players, token).game


def store_game(
    mode: Mode, actor: Actor, result: GameResult, players: Sequence[Player], token: str = ""
) -> Stored:
    """Call it while `writing`. It gives all that an answer needs, so that nothing is read back."""
    teams = resolve_teams(mode, actor, result, players)
    game = Game(league=mode.league, mode=mode, token=token, **details_of(result))
    _set_timing(game, result.played_at or timezone.now())
    validate(game, constraints=False)
    game.save()
    save_teams([(game, teams)])
    log_event(mode.league, actor, "game.recorded", game, after=snapshot_of(game, teams))
    _announce(game.mode, position_of(game))
    return Stored(game, teams, {player.pk: player.name for player in players})


def details_of(result: GameResult) -> dict[str, Any]:
    """The game's own fields, other than its time."""
    rated = result.rated and not result.is_forfeit
    return {"map": result.map, "notes": result.notes, "rated": rated, "is_forfeit": result.is_forfeit}


def form_token(submission: str, result: GameResult) -> str:
    """The same for a double click, but not for a form that was filled in again after going back to it."""
    return hash_token(repr((submission, result))) if submission else ""


def edit_game(
    game: Game,
    actor: Actor,
    result: GameResult,
    *,
    mode: Mode | None = None,
    create_players: bool = False,
    version: int | None = None,
    keep_sets: bool = False,
) -> Game:
    """Replace a game's result. Without a time it keeps its own; `version` is the one that the editor saw.

    `keep_sets` is for an editor who did not speak of them. They stay unless the new result contradicts them.
    """
    league = game.league
    with writing(league):
        game.refresh_from_db()
        if version is not None and version != game.version:
            message = "Someone else changed this game meanwhile. Open it again to see their change."
            raise Conflict(message, code="edited_meanwhile")
        if mode and mode.league_id != league.pk:
            raise Refusal("A game cannot move to another league.", code="unknown_mode", field="mode")
        old_teams, old_mode, old_position = stored_teams([game.pk])[game.pk], game.mode, position_of(game)
        before = snapshot_of(game, old_teams)

        game.mode = mode or old_mode
        players = named_players(game.mode, actor, result, create=create_players)
        teams = resolve_teams(game.mode, actor, result, players, old_teams)
        if keep_sets and game.mode.high_score_wins:
            kept = zip(teams, with_fitting_sets(teams, [old_teams]), strict=True)
            teams = [team._replace(score=score, sets=sets) for team, (_, _, score, _, sets) in kept]
        for name, value in details_of(result).items():
            setattr(game, name, value)
        if result.played_at is not None and result.played_at != game.played_at:
            _set_timing(game, result.played_at)
        before, after = _differences(before, snapshot_of(game, teams))
        if not after and game.mode == old_mode:
            return game
        game.version += 1
        validate(game, constraints=False)
        game.save()
        if teams != old_teams:
            game.teams.all().delete()
            save_teams([(game, teams)])
        log_event(league, actor, "game.edited", game, before=before, after=after)
        game_changed.send(Game, game=game)
        if _moves_standings(after) or game.mode != old_mode:
            _announce(old_mode, old_position)
            _announce(game.mode, position_of(game))
    return game


def edit_games(league: League, actor: Actor, edits: Iterable[Edit]) -> int:
    """Some edits that have been checked already. Call it while `writing`. Returns how many changed a game."""
    places = []
    edited = []
    for game, old_teams, teams, fields in edits:
        before, old_position = snapshot_of(game, old_teams), position_of(game)
        if fields.get("is_forfeit", game.is_forfeit) or len(teams) == 1:
            fields = {**fields, "rated": False}
        for name, value in fields.items():
            setattr(game, name, value)
        before, after = _differences(before, snapshot_of(game, teams))
        if not after:
            continue
        row = league.games.filter(pk=game.pk, version=game.version)
        if not row.update(version=game.version + 1, **fields):
            message = f"Someone changed game {game.pk} meanwhile, so nothing was stored. Try again."
            raise Conflict(message, code="edited_meanwhile")
        log_event(league, actor, "game.edited", game, before=before, after=after)
        edited.append((game, teams, "teams" in after))
        if _moves_standings(after):
            places += [old_position, position_of(game)]
    reseated = [(game, teams) for game, teams, has_new_teams in edited if has_new_teams]
    Team.objects.filter(game__in=[game for game, _ in reseated]).delete()
    save_teams(reseated)
    # An imported game has no lobby to follow it.
    for game in (game for game, *_ in edited if game.batch_id is None):
        game_changed.send(Game, game=game)
    if places:
        history_changed.send(Game, league=league, mode=None, since=min(places))
    return len(edited)


def logged_facts(facts: Mapping[str, Any]) -> dict[Any, Any]:
    """As they come back from the activity log."""
    return json.loads(json.dumps(facts, cls=DjangoJSONEncoder))


def void_game(game: Game, actor: Actor) -> Game:
    return _set_status(game, actor, Game.Status.VOIDED, "game.voided")


def restore_game(game: Game, actor: Actor) -> Game:
    return _set_status(game, actor, Game.Status.CONFIRMED, "game.restored")


def recompute_ratings(mode: Mode, actor: Actor) -> None:
    """Replay every tracked system from the first game."""
    with writing(mode.league):
        log_event(mode.league, actor, "ratings.recomputed", mode)
        history_changed.send(Mode, league=mode.league, mode=mode, since=None)


def save_teams(games: Sequence[tuple[Game, Sequence[StoredTeam]]]) -> None:
    rows = [
        (Team(game_id=game.pk, number=number, rank=team.rank, score=team.score, sets=team.sets or None), team)
        for game, teams in games
        for number, team in enumerate(teams, 1)
    ]
    Team.objects.bulk_create([row for row, _ in rows])
    seats = (
        (row.game_id, row.pk, player, line or None)
        for row, team in rows
        for player, line in zip(team.players, team.stats or [{}] * len(team.players), strict=True)
    )
    insert_rows(Participation, ["game", "team", "player", "stats"], seats)


def with_ids(result: GameResult, player_ids: Sequence[int]) -> list[StoredTeam]:
    """A checked result's teams, given its players' ids in the order in which it names them.

    A file's or a server's game keeps its result, and loses only the stats that cannot be true.
    """
    return _as_given(without_impossible(result)[0], player_ids)


def _as_given(result: GameResult, player_ids: Sequence[int]) -> list[StoredTeam]:
    ids = iter(player_ids)
    return [
        StoredTeam(
            tuple(next(ids) for _ in team.players),
            team.rank or 1,
            team.score,
            tuple(dict(line.items()) for line in team.stats) if any(team.stats) else (),
            team.sets,
        )
        for team in result.teams
    ]


def resolve_teams(
    mode: Mode, actor: Actor, result: GameResult, players: Sequence[Player], stored: Sequence[StoredTeam] = ()
) -> list[StoredTeam]:
    # Checked by their real names, since an alias or an id can put one player on both sides.
    names = iter(player.name for player in players)
    named = tuple(replace(team, players=tuple(next(names) for _ in team.players)) for team in result.teams)
    result = checked(replace(result, teams=named), high_score_wins=mode.high_score_wins)
    result = with_modes_stats(mode, actor, result)
    teams = _as_given(result, [player.pk for player in players])
    check_possible(teams, [player.name for player in players], stored)
    return teams


def named_players(mode: Mode, actor: Actor, result: GameResult, *, create: bool = False) -> list[Player]:
    """In the order in which it names them."""
    check_largest([team.players for team in result.teams])
    return find_or_create_players(mode.league, actor, result.players, create=create, field="teams")


def _set_timing(game: Game, played_at: date | datetime) -> None:
    timing: Timing = timing_of(game.league, played_at)
    if timing["precision"] == Game.Precision.DAY:
        start = timing["sort_time"]
        that_day = game.mode.games.filter(
            day=timing["day"], sort_time__range=(start, start + timedelta(days=2))
        )
        latest = that_day.exclude(pk=game.pk).aggregate(latest=Max("sort_time"))["latest"]
        timing = after_others_that_day(timing, latest)
    for name, value in timing.items():
        setattr(game, name, value)


def _set_status(game: Game, actor: Actor, status: Game.Status, action: str) -> Game:
    with writing(game.league):
        game.refresh_from_db()
        if game.status != status:
            before, game.status = game.status, status
            game.save(update_fields=["status"])
            log_event(game.league, actor, action, game, before={"status": before}, after={"status": status})
            game_changed.send(Game, game=game)
            _announce(game.mode, position_of(game))
    return game


def _announce(mode: Mode, since: Position) -> None:
    history_changed.send(Game, league=mode.league, mode=mode, since=since)


def snapshot_of(game: Game, teams: Sequence[StoredTeam]) -> dict[str, Any]:
    return {
        "mode": game.mode.slug,
        "played_at": game.played_at,
        "teams": [_logged(team) for team in teams],
        "rated": game.rated,
        "is_forfeit": game.is_forfeit,
        "map": game.map,
        "notes": game.notes,
    }


def _logged(team: StoredTeam) -> dict[str, Any]:
    return {name: value for name, value in team._asdict().items() if name != "sets" or value}


def logged_teams(snapshot: Mapping[str, Any]) -> list[StoredTeam]:
    """Of a snapshot that has come back from the activity log."""
    return [
        StoredTeam(tuple(t["players"]), t["rank"], t["score"], tuple(t["stats"]), tuple(t.get("sets", ())))
        for t in snapshot["teams"]
    ]


def _differences(before: dict[str, Any], after: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    changed = [name for name in after if before[name] != after[name]]
    return {name: before[name] for name in changed}, {name: after[name] for name in changed}


def _moves_standings(changes: Mapping[str, Any]) -> bool:
    return bool(changes.keys() - {"map", "notes"})
