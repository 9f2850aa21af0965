"""Storing a whole history, and taking it out again.

SQLite has one writer, so games and new players are staged in short transactions, where nothing shows them,
and published in one step. An undo stages them again. Whatever is left staged is swept away later.
"""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.db import DatabaseError
from django.db.models import F, TextField, Value
from django.db.models.functions import Concat, Substr

from league.actors import Actor
from league.errors import Conflict
from league.models import Alias, Game, ImportBatch, League, Mode, Participation, Player
from league.names import clean_name, name_key
from league.queries.games import position_of
from league.queries.players import is_reference, players_named
from league.results import GameResult
from league.services.changes import log_event, writing
from league.services.games import save_teams, with_ids
from league.services.import_plans import TOKEN_PREFIX, NewGame, Plan, plan_import
from league.services.leagues import check_stat_names, learn_stat_names, stat_spellings
from league.signals import history_changed
from league.stats import respelt_game
from league.work.jobs import Progress
from league.work.leases import HeldLease, hold

LEASE = "import"
SWEEP_LEASE = "sweep"
# A chunk this size keeps other writers waiting for a fraction of a second.
GAMES_A_CHUNK = 500
PLAYERS_A_CHUNK = 5000
# Of the progress shown.
_PLANNING_SHARE = 0.15


@dataclass(frozen=True)
class ImportReport:
    added: int
    already_there: int
    new_players: int
    notices: Sequence[str] = ()


def import_games(
    mode: Mode,
    actor: Actor,
    games: Sequence[GameResult],
    *,
    name: str,
    stat_names: Sequence[str] = (),
    merges: Mapping[str, str] | None = None,
    repeats: str | None = None,
    progress: Progress = lambda share: None,
    on_publish: Callable[[ImportReport], None] = lambda report: None,
) -> ImportReport:
    """Add the games that the mode lacks. They are in played order and have passed `checked`.

    The spellings in `merges` become aliases. `on_publish` runs in the transaction that shows the games.
    """
    league = mode.league
    spelling = stat_spellings(mode, stat_names)
    check_stat_names(list(dict.fromkeys([*mode.stat_names, *spelling.values()])))
    games = [respelt_game(game, spelling) for game in games]
    with importing_alone(league) as lease:

        def planning(share: float) -> None:
            lease.keep_alive()
            progress(share * _PLANNING_SHARE)

        plan = plan_import(mode, games, repeats, planning)
        report = ImportReport(len(plan.games), plan.already_there, len(plan.new_names), plan.notices)
        batch = _stage(mode, name, plan, lease, progress) if plan.games else None
        with writing(league):
            lease.renew()
            if batch:
                learn_stat_names(mode, actor, spelling.values())
                _publish(batch, actor, plan)
            _add_aliases(league, actor, merges or {})
            on_publish(report)
    return report


def undo_import(batch: ImportBatch, actor: Actor, needed_players: Callable[[], Collection[int]]) -> int:
    """Take out its games, and the players whom nothing else needs. Returns how many games went."""
    league = batch.league
    with importing_alone(league), writing(league):
        if not league.imports.filter(pk=batch.pk, is_staged=False).update(is_staged=True):
            raise Conflict("This import has been undone already.", code="already_undone")
        first = batch.games.order_by("sort_time", "id").first()
        count = batch.games.update(status=Game.Status.STAGED)
        playing = Participation.objects.filter(game__in=league.games.visible(), player__batch=batch)
        players = batch.players.filter(user=None, discord_id="", steam_id="", first_guess=None)
        players = players.exclude(pk__in=playing.values("player")).exclude(pk__in=needed_players())
        Alias.objects.filter(player__in=players).delete()
        removed = players.update(
            is_staged=True, key=Concat(Value(_hiding(batch)), F("key"), output_field=TextField())
        )
        log_event(league, actor, "import.undone", batch, after={"games": count, "players_removed": removed})
        if first:
            history_changed.send(Game, league=league, mode=None, since=position_of(first))
    return count


def sweep_imports(league: League) -> None:
    """Delete what undone and interrupted imports left staged, unless an import is running."""
    with hold(SWEEP_LEASE, league.pk) as lease:
        with hold(LEASE, league.pk) as idle:
            batches = list(league.imports.filter(is_staged=True)) if lease and idle else []
        for batch in batches:
            assert lease
            while ids := list(batch.games.order_by().values_list("pk", flat=True)[:GAMES_A_CHUNK]):
                with writing(league):
                    lease.renew()
                    Participation.objects.filter(game__in=ids).delete()
                    league.games.filter(pk__in=ids).delete()
            # One of them may also be in another import that waits to be swept.
            hidden = Player.with_staged.filter(batch=batch, is_staged=True)
            while ids := list(hidden.values_list("pk", flat=True)[:GAMES_A_CHUNK]):
                with writing(league):
                    lease.renew()
                    Participation.objects.filter(player__in=ids).delete()
                    hidden.filter(pk__in=ids).delete()
            with writing(league):
                batch.delete()


@contextmanager
def importing_alone(league: League) -> Iterator[HeldLease]:
    """Keeps out other imports, and anything else that would change who a name stands for."""
    with hold(LEASE, league.pk) as lease:
        if lease is None:
            raise Conflict("An import into this league is running. Try again when it ends.", code="busy")
        try:
            yield lease
        finally:
            # Nothing retries this by itself, so a failure need not keep the next attempt waiting.
            with suppress(DatabaseError):
                lease.row.delete()
        return
    raise Conflict("The import was interrupted and stored nothing. Try again.", code="interrupted")


def _hiding(batch: ImportBatch) -> str:
    """Put before a staged player's key, it leaves their name free. No name has a control character."""
    return f"\x01{batch.pk}:"


def _stage(mode: Mode, name: str, plan: Plan, lease: HeldLease, progress: Progress) -> ImportBatch:
    league, ids, names = mode.league, dict(plan.player_ids), list(plan.new_names.items())
    printable = "".join(filter(str.isprintable, name))
    with writing(league):
        earlier = league.imports.filter(pk=plan.continues or 0).first()
        batch = league.imports.create(
            mode=mode, name=printable[:200], is_staged=True, digest=plan.digest, continues=earlier
        )
    for start in range(0, len(names), PLAYERS_A_CHUNK):
        players = {
            key: Player(
                league=league, name=clean_name(text), key=_hiding(batch) + key, batch=batch, is_staged=True
            )
            for key, text in names[start : start + PLAYERS_A_CHUNK]
        }
        with writing(league):
            lease.renew()
            Player.objects.bulk_create(players.values())
        ids |= {key: player.pk for key, player in players.items()}
    for start in range(0, len(plan.games), GAMES_A_CHUNK):
        with writing(league):
            lease.renew()
            _stage_games(batch, plan.games[start : start + GAMES_A_CHUNK], ids)
        done = min(1, (start + GAMES_A_CHUNK) / len(plan.games))
        progress(_PLANNING_SHARE + (1 - _PLANNING_SHARE) * done)
    return batch


def _stage_games(batch: ImportBatch, new: Sequence[NewGame], ids: Mapping[str, int]) -> None:
    # Tokens are unique, and rematches are spelt alike.
    chunk = secrets.token_hex(8)
    games = Game.objects.bulk_create(
        Game(
            league_id=batch.league_id,
            mode_id=batch.mode_id,
            batch_id=batch.pk,
            status=Game.Status.STAGED,
            token=f"{TOKEN_PREFIX}{game.spelling}:{chunk}:{number}",
            map=game.result.map,
            notes=game.result.notes,
            rated=game.result.rated,
            **game.timing,
        )
        for number, game in enumerate(new)
    )
    teams = (
        with_ids(game.result, [ids[name_key(name)] for team in game.result.teams for name in team.players])
        for game in new
    )
    save_teams(list(zip(games, teams, strict=True)))


def _publish(batch: ImportBatch, actor: Actor, plan: Plan) -> None:
    league = batch.league
    if taken := players_named(league, plan.new_names.values()):
        message = f"{min(taken)} joined the league during the import, so nothing was stored. Try again."
        raise Conflict(message, code="interrupted")
    hidden = Player.with_staged.filter(batch=batch)
    hidden.update(is_staged=False, key=Substr("key", len(_hiding(batch)) + 1))
    batch.games.update(status=Game.Status.CONFIRMED)
    league.imports.filter(pk=batch.pk).update(is_staged=False)
    after = {"games": len(plan.games), "new_players": len(plan.new_names)}
    log_event(league, actor, "file.imported", batch, after=after)
    first = batch.games.earliest("sort_time", "id")
    history_changed.send(Game, league=league, mode=batch.mode, since=position_of(first))


def _add_aliases(league: League, actor: Actor, merges: Mapping[str, str]) -> None:
    for spelling, name in merges.items():
        known = players_named(league, [spelling, name])
        if name in known and spelling not in known and not is_reference(spelling):
            alias = league.aliases.create(
                player=known[name], name=clean_name(spelling), key=name_key(spelling)
            )
            log_event(league, actor, "player.changed", known[name], after={"alias": alias.name})
