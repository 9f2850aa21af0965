"""A pool read from a table, and a round as the rows of one."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from league.errors import Refusal
from league.names import clean_name, name_key
from league.sheets.problems import Problem, SheetRefusal, on_lines, quoted
from league.sheets.table import Table
from matchmaking.algorithms.rounds.matching import Round
from matchmaking.algorithms.rounds.registry import LARGE_POOL
from matchmaking.algorithms.rounds.request import RoundRequest
from ratings.sbipr.grades import grade
from ratings.sbipr.presets import COUNTER_STRIKE

PARTS = {part["name"]: part["weight"] for part in COUNTER_STRIKE["parts"]}
NAME_HEADINGS = ("player", "name", "player name")
RATING_HEADINGS = ("rating", "sbipr", "elo", "mmr")


def is_pool_heading(text: str) -> bool:
    return text.casefold() in (*NAME_HEADINGS, *RATING_HEADINGS, *PARTS)


def read_pool(table: Table, *, graded: bool = False) -> RoundRequest:
    """From `player,rating` or `player,op,bp,whr`. Players are numbered by row, from 0.

    With `graded`, players meet within the grade that a `grade` column gives, or else their rank in the file.
    """
    if len(table.lines) > LARGE_POOL:
        message = f"A pool holds at most {LARGE_POOL:,} players."
        raise Refusal(message, code="too_many_players", field="file")
    if table.overlong_lines:
        message = f"There are more cells than headings on {on_lines(table.overlong_lines)}."
        raise Refusal(message, code="bad_sheet", field="file")
    player, rating = table.find(*NAME_HEADINGS), table.find(*RATING_HEADINGS)
    parts = [column for column in map(table.find, PARTS) if column is not None]
    # A file that has both may lack some players' parts, and then the rating serves for everyone.
    profiled = len(parts) == len(PARTS) and (rating is None or all(all(table.columns[at]) for at in parts))
    columns = parts if profiled else [] if rating is None else [rating]
    if player is None or not columns:
        message = "A pool needs the columns player and rating, or player, op, bp and whr."
        raise Refusal(message, code="missing_column", field="file")
    names, problems = _names(table, player)
    values = np.array([table.numbers(column) for column in columns], float).T
    for row, place in np.argwhere(np.isnan(values)).tolist():
        problems.append(table.problem(row, columns[place], "A number is needed here.", "bad_number"))
    if problems:
        raise SheetRefusal(sorted(problems, key=lambda problem: problem.line or 0))
    ratings = values @ list(PARTS.values()) if profiled else values[:, 0]
    request = RoundRequest(
        ratings=dict(enumerate(ratings.tolist())),
        names=names,
        profiles=dict(enumerate(values.tolist())) if profiled else {},
    )
    return replace(request, grades=_grades(table, request.ratings)) if graded else request


def grades_by_rank(ratings: Mapping[int, float]) -> dict[int, str]:
    """The paper's grades, A to G, from where each rating stands among these."""
    # It brings in scipy, which an ungraded `match_pool` should not wait for.
    from ratings.sbipr.ranks import fit

    values = np.array(list(ratings.values()), float)
    distribution = fit(values)
    return dict(zip(ratings, map(grade, distribution.rank(values)), strict=True)) if distribution else {}


def round_rows(result: Round, names: Mapping[int, str]) -> list[tuple[int | str, int | str, str]]:
    """Lobby, team and player. Lobby and team count from 1, and are empty on the bench."""
    return [
        *(
            (number, side, names[player])
            for number, lobby in enumerate(result.lobbies, 1)
            for side, team in enumerate(lobby.teams, 1)
            for player in team
        ),
        *(("", "", names[player]) for player in result.bench),
    ]


def _names(table: Table, column: int) -> tuple[dict[int, str], list[Problem]]:
    names, problems = {}, []
    first_row: dict[str, int] = {}
    for row, cell in enumerate(table.columns[column]):
        try:
            names[row] = clean_name(cell)
        except Refusal as refusal:
            problems.append(table.problem(row, column, refusal.message, refusal.code))
            continue
        if (first := first_row.setdefault(name_key(cell), row)) != row:
            message = f"{quoted(cell)} is already on line {table.lines[first]}."
            problems.append(table.problem(row, column, message, "duplicate_player"))
    return names, problems


def _grades(table: Table, ratings: Mapping[int, float]) -> dict[int, str]:
    column = table.find("grade")
    if column is None:
        return grades_by_rank(ratings)
    return {row: cell.upper() for row, cell in enumerate(table.columns[column])}
