"""What an import would store, as JSON data for every door."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from datetime import date, datetime
from itertools import islice
from typing import Any

from league.models import League, Mode
from league.names import name_key
from league.numbers import format_number
from league.results import outcome
from league.services.import_corrections import Correction, usual_answer
from league.services.import_plans import Plan, PlannedRow, plan_import
from league.services.roster import known_in_roster
from league.services.team_facts import Seat, TeamFacts
from league.sheets.choices import Choices
from league.sheets.reader import Inspection
from league.sheets.roster import Roster
from league.sheets.similar import lookalikes
from league.work.jobs import Progress

# A preview lists this many games, names or problems, and counts the rest.
MOST_LISTED = 500
STATS_NAMED = 6


def preview_games(
    mode: Mode, inspection: Inspection, choices: Choices, progress: Progress = lambda share: None
) -> dict[str, Any]:
    """Nothing is stored."""
    sheet = inspection.sheet
    plan = plan_import(mode, sheet.games, choices, progress, flags=flags_in(inspection))
    players = dict(mode.league.players.values_list("pk", "name"))
    problems = list(map(str, inspection.problems))
    said, refused = set(problems), set(map(name_key, choices.new_people))
    alike = [
        pair
        for pair in lookalikes([game.result for game in plan.games], players.values())
        if name_key(pair.name) in plan.new_names and name_key(pair.name) not in refused
    ]
    # While the reading is open to question, so are the rows that it gives.
    questions = inspection.questions or plan.questions
    notices = [*_about_the_mode(mode, choices, plan), *sheet.notices, *plan.notices]
    return {
        "is_ready": inspection.is_ready and not questions,
        "already_there": plan.already_there,
        "new_player_count": len(plan.new_names),
        "new_players": list(plan.new_names.values())[:MOST_LISTED],
        "first_games": [_shown(game, sheet.lines, plan, players) for game in plan.games[:MOST_LISTED]],
        "has_scores": any(team.score is not None for game in sheet.games for team in game.teams),
        "lookalikes": [asdict(pair) for pair in alike[:MOST_LISTED]],
        "columns": [asdict(column) for column in inspection.columns],
        "first_rows": inspection.first_rows,
        "is_misread": inspection.is_misread,
        "roles": [{"value": value, "label": label} for value, label in inspection.roles],
        "worksheets": inspection.worksheets,
        "questions": [asdict(question) for question in questions],
        "problem_count": len(problems),
        "problems": problems[:MOST_LISTED],
        "may_skip": inspection.may_skip and bool(problems),
        "notices": [notice for notice in notices if notice not in said],
        **outcome_of(mode, inspection, choices, plan),
    }


def outcome_of(mode: Mode, inspection: Inspection, choices: Choices, plan: Plan) -> dict[str, Any]:
    """The part of a preview that can change with the league, though the file and the choices do not."""
    league, sheet = mode.league, inspection.sheet
    spelt = sheet.players
    names: dict[Seat, str] = {name_key(name): name for name in spelt}
    names.update(league.players.values_list("pk", "name"))
    resolved = _resolved(league, spelt, choices)
    # Those that need a look come first.
    offered = sorted(plan.corrections, key=lambda each: (each.likelihood == "sure", not each.conflict))
    made = [(each.game.pk, each.game.version, each.row) for each, _ in plan.corrected]
    uses = Counter(name_key(name) for game in plan.games for name in game.result.players)
    return {
        "to_add": len(plan.games),
        "to_correct": len(plan.corrected),
        "correction_count": len(offered),
        "corrections": [_offered(each, sheet.lines, names, choices) for each in offered[:MOST_LISTED]],
        "resolved": [each | {"games": uses[name_key(each["name"])]} for each in resolved],
        "basis": digest_of([resolved, made, choices.high_score_wins]),
    }


def preview_roster(league: League, roster: Roster, choices: Choices) -> dict[str, Any]:
    known = known_in_roster(league, roster.entries, choices.new_people)
    names = [entry.name for entry in roster.entries]
    resolved = [each for each in _resolved(league, names, choices) if each["reason"] == "alias"]
    return {
        "is_ready": True,
        "to_add": len(names) - len(known),
        "already_there": len(known),
        "roster": [
            asdict(entry) | {"is_new": entry.name not in known} for entry in roster.entries[:MOST_LISTED]
        ],
        "resolved": [each | {"games": 0} for each in resolved],
        "notices": list(roster.notices),
        "basis": digest_of(resolved),
    }


def flags_in(inspection: Inspection) -> list[str]:
    """The game's fields of yes or no that the file has a column for."""
    fields = {"rated": "rated", "forfeit": "is_forfeit"}
    return [fields[column.role] for column in inspection.columns if column.role in fields]


def digest_of(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:32]


def _about_the_mode(mode: Mode, choices: Choices, plan: Plan) -> Iterator[str]:
    if choices.high_score_wins != mode.high_score_wins and (plan.games or plan.corrected):
        best = "high" if choices.high_score_wins else "low"
        yield f"From this import on, the {best} score wins in {mode.name}."


def _resolved(league: League, names: Iterable[str], choices: Choices) -> list[dict[str, Any]]:
    """Every name that stands for another, with those that the organizer has said do not."""
    aliases = {alias.key: alias for alias in league.aliases.select_related("player")}
    refused = set(map(name_key, choices.new_people))
    merged = [
        {"name": name, "player": other, "reason": "merge", "is_new_person": False}
        for name, other in sorted(choices.merges.items())
    ]
    return merged + [
        {
            "name": name,
            "player": alias.player.name,
            "reason": "former_name" if alias.is_former else "alias",
            "is_new_person": alias.key in refused,
        }
        for name in names
        if (alias := aliases.get(name_key(name)))
    ]


def _shown(game: PlannedRow, lines: Sequence[int], plan: Plan, players: Mapping[int, str]) -> dict[str, Any]:
    result, teams = game.result, []
    for team in result.teams:
        names = [players.get(plan.player_ids.get(name_key(name), 0), name) for name in team.players]
        stats = {name: dict(line) for name, line in zip(names, team.stats, strict=False) if line}
        scores = {"rank": team.rank, "score": team.score, "sets": list(team.sets)}
        teams.append({"players": names, **scores, "stats": stats})
    return {
        "line": lines[game.row],
        "played_at": result.played_at and result.played_at.isoformat(),
        "teams": teams,
        "map": result.map,
        "notes": result.notes,
        "rated": result.rated,
        "forfeit": result.is_forfeit,
    }


def _offered(
    correction: Correction, lines: Sequence[int], names: Mapping[Seat, str], choices: Choices
) -> dict[str, Any]:
    game, changes = correction.game, []
    for name in correction.changed:
        if name == "result":
            before, after = _told(correction.before, names), _told(correction.teams, names)
        elif name == "sets":
            before, after = _sets_told(correction.before), _sets_told(correction.teams)
        elif name == "stats":
            before, after = _stats_changed(correction, names)
        else:
            before, after = (
                _worded(value, game.league) for value in (getattr(game, name), correction.fields[name])
            )
        changes.append({"field": name.removeprefix("is_"), "before": before, "after": after})
    return {
        "game": game.pk,
        "line": lines[correction.row],
        "summary": f"{_worded(game.played_at, game.league) or 'No date'}: {_told(correction.before, names)}",
        "changes": changes,
        "likelihood": correction.likelihood,
        "conflict": correction.conflict,
        "usual_answer": usual_answer(correction, choices),
        "answer": correction.answer,
    }


def _told(teams: Sequence[TeamFacts], names: Mapping[Seat, str]) -> str:
    """Who beat whom, or the places where there are more teams."""
    teams = sorted(teams, key=lambda team: team[1])
    sides = [" + ".join(names[seat] for seat in players) for players, *_ in teams]
    ranks = [rank for _, rank, *_ in teams]
    scores = ["" if score is None else format_number(score) for _, _, score, *_ in teams]
    if len(teams) == 1:
        told = f"{sides[0]} {outcome(ranks[0], ranks)} together"
        return f"{told} ({scores[0]})" if scores[0] else told
    if len(teams) == 2:
        told = f"{sides[0]} {'drew with' if ranks[0] == ranks[1] else 'beat'} {sides[1]}"
        return f"{told} {'–'.join(score or '?' for score in scores)}" if any(scores) else told
    places = zip(ranks, sides, scores, strict=True)
    return ", ".join(f"{rank}. {side}{f' ({score})' if score else ''}" for rank, side, score in places)


def _sets_told(teams: Sequence[TeamFacts]) -> str:
    """In the order in which `_told` names the teams."""
    sets = [sets for *_, sets in sorted(teams, key=lambda team: team[1]) if sets]
    return ", ".join(f"{first}–{second}" for first, second in zip(*sets, strict=True))


def _stats_changed(correction: Correction, names: Mapping[Seat, str]) -> tuple[str, str]:
    old, new = (
        {
            f"{names[seat]} {stat}": value
            for players, _, _, lines, _ in teams
            for seat, line in zip(players, lines, strict=False)
            for stat, value in line.items()
        }
        for teams in (correction.before, correction.teams)
    )
    changed = [name for name, value in new.items() if old.get(name) != value]

    def listing(values: Mapping[str, float]) -> str:
        given = [name for name in changed if name in values]
        text = ", ".join(f"{name} {format_number(values[name])}" for name in islice(given, STATS_NAMED))
        return f"{text} and {len(given) - STATS_NAMED:,} more" if len(given) > STATS_NAMED else text

    return listing(old), listing(new)


def _worded(value: date | bool | str | None, league: League) -> str:
    if isinstance(value, datetime):
        return f"{value.astimezone(league.zone) if value.tzinfo else value:%Y-%m-%d %H:%M}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value or "")
