"""From a file's bytes to stored games, and back out again."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from shlex import quote
from typing import Any

from evenside.transfer import previews
from evenside.transfer.archive.tables import FORMAT
from league.actors import Actor
from league.errors import Conflict, Refusal, listed
from league.models import Game, ImportBatch, League, Mode
from league.names import name_key
from league.queries.players import is_reference, players_in_use
from league.results import GameResult
from league.services import imports
from league.services.import_plans import Plan, known_names
from league.services.import_undo import UndoReport, undo_import
from league.services.imports import ImportReport
from league.services.leagues import check_no_scores, check_stat_names
from league.sheets.choices import Choices
from league.sheets.impossible import without_impossible_stats
from league.sheets.problems import Problem, SheetRefusal, quoted
from league.sheets.reader import Inspection, inspect_games
from league.stats import respelt_game, spellings
from league.timing import timing_of
from league.work.jobs import Progress

# An archive names its format within this many bytes, even once another tool has laid it out anew.
_ARCHIVE_OPENING = 4096
_ARCHIVE = re.compile(rf'\s*\{{.*"format"\s*:\s*"{FORMAT}"', re.DOTALL)


def is_archive(data: bytes) -> bool:
    """Other JSON, such as a BG Stats export, is a file of games."""
    opening = data[:_ARCHIVE_OPENING]
    return bool(_ARCHIVE.match(opening.decode(json.detect_encoding(opening), errors="replace")))


def refuse_archive(data: bytes, file_name: str) -> None:
    """For the commands that take other files."""
    if is_archive(data):
        raise Refusal(f"This is a league archive. Restore it with: evenside import_league {quote(file_name)}")


def choices_for(mode: Mode, chosen: Mapping[str, Any]) -> Choices:
    """The mode says which score wins, unless the organizer does."""
    choices = Choices.from_json(chosen, today=mode.league.today())
    return choices if "high_score_wins" in chosen else replace(choices, high_score_wins=mode.high_score_wins)


def examine(mode: Mode, data: bytes, choices: Choices) -> Inspection:
    """How the file reads, with the problems that only its league can see. The mode may be unsaved."""
    return checked_against(mode, inspect_games(data, choices), choices)


def checked_against(mode: Mode, inspection: Inspection, choices: Choices) -> Inspection:
    if problem := _about_scores(mode, choices):
        return replace(inspection, problems=(problem,), questions=(), is_ready=False, may_skip=False)
    inspection = without_impossible_stats(inspection)
    sheet, ids = inspection.sheet, known_names(mode.league, choices.new_people) if mode.league.pk else {}
    spelling = spellings(mode.stat_names, sheet.stat_names)
    check_stat_names(list(dict.fromkeys([*mode.stat_names, *spelling.values()])))
    references = set(filter(is_reference, sheet.players))
    problems: dict[int, Problem] = {}
    for index, game in enumerate(sheet.games):
        try:
            _check_game(mode.league, respelt_game(game, spelling), ids, references)
        except Refusal as refusal:
            problems[index] = Problem(refusal.message, refusal.code, sheet.lines[index])
    if not problems:
        return inspection
    good = [index for index in range(len(sheet.games)) if index not in problems]
    notices = (*sheet.notices, *(map(str, problems.values()) if choices.skip_bad_rows else ()))
    games, lines = [sheet.games[index] for index in good], [sheet.lines[index] for index in good]
    return replace(
        inspection,
        sheet=replace(sheet, games=games, lines=lines, notices=notices),
        problems=(*inspection.problems, *problems.values()),
        is_ready=inspection.is_ready and choices.skip_bad_rows and bool(good),
        may_skip=inspection.may_skip and bool(good),
    )


def store(
    mode: Mode,
    actor: Actor,
    inspection: Inspection,
    choices: Choices,
    name: str,
    progress: Progress = lambda share: None,
    on_publish: Callable[[ImportReport], None] = lambda report: None,
    on_plan: Callable[[Plan], None] = lambda plan: None,
) -> ImportReport:
    if not inspection.is_ready:
        raise SheetRefusal(inspection.problems, inspection.questions)
    return imports.import_games(
        mode,
        actor,
        inspection.sheet.games,
        name=name,
        stat_names=inspection.sheet.stat_names,
        choices=choices,
        flags=previews.flags_in(inspection),
        progress=progress,
        on_plan=on_plan,
        on_publish=on_publish,
    )


def undo(batch: ImportBatch, actor: Actor) -> UndoReport:
    """Its players stay if they have other games, or have been seated, queued or the like."""
    report = undo_import(batch, actor, lambda: players_in_use(batch.players.all()))
    if not batch.is_roster:
        # A wrong answer may be why it was undone.
        batch.league.remembered_choices.all().delete()
    return report


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def summary(report: ImportReport, *, of_games: bool = True) -> str:
    games = f"{counted(report.added, 'game')} and " if of_games else ""
    text = f"Imported {games}{counted(report.new_players, 'new player')}."
    if report.corrected:
        text += f" Corrected {counted(report.corrected, 'game')}."
    return f"{text} The league had {report.already_there:,} already." if report.already_there else text


def undo_summary(batch: ImportBatch, report: UndoReport) -> str:
    gone = [] if batch.is_roster else [counted(report.games, "game")]
    if report.corrections:
        gone.append(counted(report.corrections, "correction"))
    if batch.is_roster or report.players_removed:
        gone.append(counted(report.players_removed, "player"))
    text = f"Took out {listed(gone)} from {batch.name}."
    if report.games_kept:
        text += f" Kept {counted(report.games_kept, 'game')} that another import also has."
    if report.corrections_kept:
        text += f" Kept {counted(report.corrections_kept, 'correction')} edited or imported again since."
    return text


def _about_scores(mode: Mode, choices: Choices) -> Problem | None:
    """A mode takes the file's way of scoring, unless it has scores of the other kind."""
    if mode.pk and choices.high_score_wins != mode.high_score_wins:
        try:
            check_no_scores(mode)
        except Conflict as conflict:
            best = "high" if mode.high_score_wins else "low"
            message = f"The {best} score wins in the games of {mode.name}. Import these into a new mode."
            return Problem(message, conflict.code)
    return None


def _check_game(league: League, game: GameResult, ids: Mapping[str, int], references: set[str]) -> None:
    if game.played_at:
        timing_of(league, game.played_at)
    seen: dict[int, str] = {}
    for name in game.players:
        if name in references:
            raise Refusal(f"{quoted(name)} would be taken for an id, not a name.", code="bad_name")
        if (player := ids.get(name_key(name))) and seen.setdefault(player, name) != name:
            raise Refusal(f"{seen[player]} and {name} are the same player here.", code="duplicate_player")
    for field, text in (("map", game.map), ("notes", game.notes)):
        longest = getattr(Game, field).field.max_length
        if len(text) > longest:
            raise Refusal(f"The {field} can have at most {longest:,} characters.", code="too_long")
