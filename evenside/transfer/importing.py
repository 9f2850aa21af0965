"""From a file's bytes to stored games, and what to show of them beforehand."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, replace
from typing import Any

from league.actors import Actor
from league.errors import Refusal
from league.models import Game, ImportBatch, League, Mode
from league.names import name_key
from league.queries.players import is_reference, players_in_use, players_named
from league.results import GameResult
from league.services import imports
from league.services.import_plans import known_names, plan_import
from league.services.imports import ImportReport
from league.services.leagues import check_stat_names
from league.sheets.choices import Choices
from league.sheets.problems import Problem, SheetRefusal, quoted
from league.sheets.reader import Inspection, inspect_games
from league.sheets.roster import Roster
from league.sheets.similar import lookalikes
from league.stats import respelt_game, spellings
from league.timing import timing_of
from league.work.jobs import Progress

FIRST_GAMES = 5
# A preview lists this many names or problems, and counts the rest.
MOST_LISTED = 500


def choices_for(mode: Mode, chosen: Mapping[str, Any]) -> Choices:
    choices = Choices.from_json(chosen, today=mode.league.today())
    return replace(choices, high_score_wins=mode.high_score_wins)


def examine(mode: Mode, data: bytes, choices: Choices) -> Inspection:
    """How the file reads, with the problems that only its league can see. The mode may be unsaved."""
    return checked_against(mode, inspect_games(data, choices), choices)


def checked_against(mode: Mode, inspection: Inspection, choices: Choices) -> Inspection:
    sheet, ids = inspection.sheet, known_names(mode.league) if mode.league.pk else {}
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
    )


def preview_games(
    mode: Mode, inspection: Inspection, choices: Choices, progress: Progress = lambda share: None
) -> dict[str, Any]:
    """As JSON data. Nothing is stored."""
    sheet = inspection.sheet
    plan = plan_import(mode, sheet.games, choices.repeats, progress)
    problems = list(map(str, inspection.problems))
    said = set(problems)
    alike = lookalikes(
        (game.result for game in plan.games), mode.league.players.values_list("name", flat=True)
    )
    return {
        "is_ready": inspection.is_ready,
        "to_add": len(plan.games),
        "already_there": plan.already_there,
        "new_player_count": len(plan.new_names),
        "new_players": list(plan.new_names.values())[:MOST_LISTED],
        "first_games": [_shown(game) for game in sheet.games[:FIRST_GAMES]],
        "lookalikes": [asdict(pair) for pair in alike if name_key(pair.name) in plan.new_names][:MOST_LISTED],
        "columns": [asdict(column) for column in inspection.columns],
        "roles": [{"value": value, "label": label} for value, label in inspection.roles],
        "worksheets": inspection.worksheets,
        "questions": [asdict(question) for question in inspection.questions],
        "problem_count": len(problems),
        "problems": problems[:MOST_LISTED],
        "notices": [notice for notice in (*sheet.notices, *plan.notices) if notice not in said],
    }


def preview_roster(league: League, roster: Roster) -> dict[str, Any]:
    known = players_named(league, [entry.name for entry in roster.entries])
    new = [entry.name for entry in roster.entries if entry.name not in known]
    return {
        "is_ready": True,
        "to_add": len(new),
        "already_there": len(known),
        "roster": [
            asdict(entry) | {"is_new": entry.name not in known} for entry in roster.entries[:MOST_LISTED]
        ],
        "notices": list(roster.notices),
    }


def store(
    mode: Mode,
    actor: Actor,
    inspection: Inspection,
    choices: Choices,
    name: str,
    progress: Progress = lambda share: None,
    on_publish: Callable[[ImportReport], None] = lambda report: None,
) -> ImportReport:
    if not inspection.is_ready:
        raise SheetRefusal(inspection.problems, inspection.questions)
    return imports.import_games(
        mode,
        actor,
        inspection.sheet.games,
        name=name,
        stat_names=inspection.sheet.stat_names,
        merges=choices.merges,
        repeats=choices.repeats,
        progress=progress,
        on_publish=on_publish,
    )


def undo(batch: ImportBatch, actor: Actor) -> int:
    """Its players stay if they have other games, or have been seated, queued or the like."""
    return imports.undo_import(batch, actor, lambda: players_in_use(batch.players.all()))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def summary(report: ImportReport, *, of_games: bool = True) -> str:
    games = f"{counted(report.added, 'game')} and " if of_games else ""
    text = f"Imported {games}{counted(report.new_players, 'new player')}."
    return f"{text} The league had {report.already_there:,} already." if report.already_there else text


def _check_game(league: League, game: GameResult, ids: Mapping[str, int], references: set[str]) -> None:
    if game.played_at:
        timing_of(league, game.played_at)
    seen: dict[int, str] = {}
    for name in _names(game):
        if name in references:
            raise Refusal(f"{quoted(name)} would be taken for an id, not a name.", code="bad_name")
        if (player := ids.get(name_key(name))) and seen.setdefault(player, name) != name:
            raise Refusal(f"{seen[player]} and {name} are the same player here.", code="duplicate_player")
    for field, text in (("map", game.map), ("notes", game.notes)):
        longest = getattr(Game, field).field.max_length
        if len(text) > longest:
            raise Refusal(f"The {field} can have at most {longest:,} characters.", code="too_long")


def _names(game: GameResult) -> Iterator[str]:
    return (name for team in game.teams for name in team.players)


def _shown(game: GameResult) -> dict[str, Any]:
    return {
        "played_at": game.played_at and game.played_at.isoformat(),
        "teams": [{"players": team.players, "rank": team.rank, "score": team.score} for team in game.teams],
    }
