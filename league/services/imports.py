"""Storing a whole history.

SQLite has one writer, so games and new players are staged in short transactions, where nothing shows them,
and published in one step. An undo stages them again. Whatever is left staged is swept away later.
"""

import secrets
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.db import DatabaseError
from django.db.models.functions import Substr

from league.actors import Actor
from league.bulk import insert_rows, refresh_statistics
from league.errors import Conflict
from league.models import (
    CorrectedRow,
    Game,
    HeldGames,
    ImportBatch,
    League,
    Mode,
    Participation,
    Player,
    Team,
)
from league.names import clean_name, name_key
from league.queries.games import StoredTeam, position_of
from league.queries.players import is_reference, players_named
from league.results import GameResult
from league.services.changes import as_part_of, log_event, writing
from league.services.deletion import delete_in_parts, parts_of
from league.services.games import Edit, details_of, edit_games, save_teams, with_ids
from league.services.import_corrections import Correction
from league.services.import_plans import Plan, PlannedRow, plan_import
from league.services.import_traces import TOKEN_PREFIX
from league.services.leagues import check_stat_names, stat_spellings, update_mode
from league.services.players import batch_name, give_alias, release_name
from league.services.stats import take_stats
from league.services.team_facts import TeamFacts
from league.sheets.choices import Choices
from league.sheets.problems import SheetRefusal
from league.signals import history_changed
from league.stats import respelt_game
from league.work.jobs import Progress
from league.work.leases import HeldLease, LeaseLost, hold

LEASE = "import"
SWEEP_LEASE = "sweep"
# A chunk this size keeps other writers waiting for about as long as two results do.
ROWS_A_CHUNK, PLAYERS_A_CHUNK = 1000, 400
# Corrections cannot be staged. So many go in with the games, and any others follow in parts of this size.
CORRECTIONS_A_PART = 50
# Of the progress shown.
_PLANNING_SHARE = 0.15


@dataclass(frozen=True)
class ImportReport:
    added: int
    already_there: int
    new_players: int
    notices: Sequence[str] = ()
    corrected: int = 0


def import_games(
    mode: Mode,
    actor: Actor,
    games: Sequence[GameResult],
    *,
    name: str,
    stat_names: Sequence[str] = (),
    choices: Choices | None = None,
    flags: Collection[str] = (),
    progress: Progress = lambda share: None,
    on_plan: Callable[[Plan], None] = lambda plan: None,
    on_publish: Callable[[ImportReport], None] = lambda report: None,
) -> ImportReport:
    """Add the games that the mode lacks, and correct others. They are in played order and passed `checked`.

    The spellings in the choices' `merges` become aliases. `on_plan` may refuse before anything is stored, and
    `on_publish` runs in the last transaction.
    """
    league, choices = mode.league, choices or Choices(high_score_wins=mode.high_score_wins)
    spelling = stat_spellings(mode, stat_names)
    check_stat_names(list(dict.fromkeys([*mode.stat_names, *spelling.values()])))
    games = [respelt_game(game, spelling) for game in games]
    with importing_alone(league) as lease:

        def reporting(share: float) -> None:
            lease.keep_alive()
            progress(share)

        plan = plan_import(
            mode, games, choices, lambda share: reporting(share * _PLANNING_SHARE), flags=flags
        )
        on_plan(plan)
        if plan.questions:
            raise SheetRefusal(questions=plan.questions)
        report = ImportReport(
            len(plan.games), plan.already_there, len(plan.new_names), plan.notices, len(plan.corrected)
        )
        batch, ids = _stage(mode, name, plan, lease, progress)
        later = range(CORRECTIONS_A_PART, len(plan.corrected), CORRECTIONS_A_PART)
        with writing(league):
            lease.renew()
            is_new_file = not mode.imports.filter(is_staged=False, digest=plan.digest).exists()
            with as_part_of(batch):
                if plan.games or plan.corrected:
                    update_mode(mode, actor, high_score_wins=choices.high_score_wins)
                    for each in {mode, *(correction.game.mode for correction, _ in plan.corrected)}:
                        take_stats(each, actor, spelling.values(), games)
                _show_players(batch, actor, plan, choices.new_people)
                _correct(batch, actor, plan.corrected[:CORRECTIONS_A_PART], ids)
                _add_aliases(league, actor, choices.merges)
            # Another file with nothing new still keeps its games when the one that brought them is undone.
            if plan.games or later or batch.events.exists() or (plan.overlaps and is_new_file):
                _publish(batch, actor, plan)
            else:
                batch.delete()
            if not later:
                on_publish(report)
        for start in later:
            with _part_way(start), parts_of(league, lease)(), as_part_of(batch):
                _correct(batch, actor, plan.corrected[start : start + CORRECTIONS_A_PART], ids)
                if start == later[-1]:
                    on_publish(report)
            progress(1)
    return report


@contextmanager
def _part_way(corrected: int) -> Iterator[None]:
    try:
        yield
    except (Conflict, LeaseLost) as error:
        message = f"The import stopped after {corrected:,} corrections. Import the file again for the rest."
        raise Conflict(message, code="interrupted") from error


def sweep_imports(league: League) -> None:
    """Delete what undone and interrupted imports left staged, unless an import is running."""
    with hold(SWEEP_LEASE, league.pk) as lease:
        with hold(LEASE, league.pk) as idle:
            batches = list(league.imports.filter(is_staged=True)) if lease and idle else []
        for batch in batches:
            assert lease
            part = parts_of(league, lease)
            delete_in_parts(batch.games.all(), part)
            delete_in_parts(Player.with_staged.filter(batch=batch, is_staged=True), part)
            with part():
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


def hiding(batch: ImportBatch) -> str:
    """Put before a staged player's key, it leaves their name free. No name has a control character."""
    return f"\x01{batch.pk}:"


def _stage(
    mode: Mode, name: str, plan: Plan, lease: HeldLease, progress: Progress
) -> tuple[ImportBatch, dict[str, int]]:
    """Also returns every player's id, by key."""
    league, ids, names = mode.league, dict(plan.player_ids), list(plan.new_names.items())
    with writing(league):
        earlier = league.imports.filter(pk=plan.continues or 0).first()
        batch = league.imports.create(
            mode=mode, name=batch_name(name), is_staged=True, digest=plan.digest, continues=earlier
        )
    part = parts_of(league, lease)
    for start in range(0, len(names), PLAYERS_A_CHUNK):
        players = {
            key: Player(
                league=league, name=clean_name(text), key=hiding(batch) + key, batch=batch, is_staged=True
            )
            for key, text in names[start : start + PLAYERS_A_CHUNK]
        }
        with part():
            Player.objects.bulk_create(players.values())
        ids |= {key: player.pk for key, player in players.items()}
    done = 0
    for chunks_done, chunk in enumerate(_in_chunks(plan.games)):
        # Each time that what is staged has doubled, since every row's foreign keys are looked up in it.
        if chunks_done.bit_count() == 1:
            refresh_statistics(Player, Game, Team, Participation)
        games = _to_stage(batch, chunk, ids)
        with part():
            Game.objects.bulk_create(game for game, _ in games)
            save_teams(games)
        done += len(chunk)
        progress(_PLANNING_SHARE + (1 - _PLANNING_SHARE) * done / len(plan.games))
    return batch, ids


def _in_chunks(games: Sequence[PlannedRow]) -> Iterator[Sequence[PlannedRow]]:
    start = rows = 0
    for end, game in enumerate(games, 1):
        rows += 1 + len(game.result.teams) + len(game.result.players)
        if rows >= ROWS_A_CHUNK or end == len(games):
            yield games[start:end]
            start, rows = end, 0


def _to_stage(
    batch: ImportBatch, new: Sequence[PlannedRow], ids: Mapping[str, int]
) -> list[tuple[Game, list[StoredTeam]]]:
    # Tokens are unique, and rematches are spelt alike.
    chunk = secrets.token_hex(8)
    games = (
        Game(
            league_id=batch.league_id,
            mode_id=batch.mode_id,
            batch_id=batch.pk,
            status=Game.Status.STAGED,
            token=f"{TOKEN_PREFIX}{game.spelling}:{chunk}:{number}",
            **details_of(game.result),
            **game.timing,
        )
        for number, game in enumerate(new)
    )
    teams = (with_ids(game.result, [ids[name_key(name)] for name in game.result.players]) for game in new)
    return list(zip(games, teams, strict=True))


def _show_players(batch: ImportBatch, actor: Actor, plan: Plan, new_people: Sequence[str]) -> None:
    league = batch.league
    former = league.aliases.filter(is_former=True).values_list("key", flat=True)
    for key in plan.new_names.keys() & {*map(name_key, new_people), *former}:
        release_name(league, actor, plan.new_names[key])
    if taken := players_named(league, plan.new_names.values()):
        message = f"{min(taken)} joined the league during the import, so nothing was stored. Try again."
        raise Conflict(message, code="interrupted")
    hidden = Player.with_staged.filter(batch=batch)
    hidden.update(is_staged=False, key=Substr("key", len(hiding(batch)) + 1))


def _correct(
    batch: ImportBatch,
    actor: Actor,
    corrected: Sequence[tuple[Correction, PlannedRow]],
    ids: Mapping[str, int],
) -> None:
    def stored(teams: Sequence[TeamFacts]) -> list[StoredTeam]:
        return [
            StoredTeam(
                tuple(ids[seat] if isinstance(seat, str) else seat for seat in players),
                rank,
                score,
                tuple(map(dict, stats)) if any(stats) else (),
                sets,
            )
            for players, rank, score, stats, sets in teams
        ]

    def edits() -> Iterator[Edit]:
        for correction, row in corrected:
            fields = {name: value for name, value in correction.fields.items() if name != "played_at"}
            if "played_at" in correction.fields:
                fields |= row.timing
            yield Edit(correction.game, stored(correction.before), stored(correction.teams), fields)

    rows = ((batch.pk, each.game.pk, row.spelling, each.game.sort_time) for each, row in corrected)
    insert_rows(CorrectedRow, ["batch", "game", "spelling", "old_sort_time"], rows)
    edit_games(batch.league, actor, edits())


def _publish(batch: ImportBatch, actor: Actor, plan: Plan) -> None:
    league = batch.league
    batch.games.update(status=Game.Status.CONFIRMED)
    league.imports.filter(pk=batch.pk).update(is_staged=False)
    insert_rows(HeldGames, ["batch", "first", "last"], ((batch.pk, *run) for run in plan.held))
    after = {"games": len(plan.games), "new_players": len(plan.new_names)}
    if plan.corrected:
        after["corrected"] = len(plan.corrected)
    log_event(league, actor, "file.imported", batch, after=after)
    if first := batch.games.order_by("sort_time", "id").first():
        history_changed.send(Game, league=league, mode=batch.mode, since=position_of(first))


def _add_aliases(league: League, actor: Actor, merges: Mapping[str, str]) -> None:
    for spelling, name in merges.items():
        known = players_named(league, [spelling, name])
        if name in known and spelling not in known and not is_reference(spelling):
            give_alias(known[name], actor, spelling)
