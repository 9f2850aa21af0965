"""How close each member is to each leader: our weighted mix, or a matrix that the organizer supplies."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass

import numpy as np

from league.errors import Refusal, some_of
from league.names import name_key
from league.sheets.problems import Problem, SheetRefusal, on_lines, quoted
from league.sheets.table import Table
from matchmaking.algorithms.leaders import check_leaders
from matchmaking.algorithms.request import MAX_RATING, check_ratings

# After this many games together, two players count as half as far apart as strangers.
FAMILIAR_GAMES = 5
NAMES_IN_MESSAGE = 5


@dataclass(frozen=True)
class Weights:
    """Only the proportions matter. What a member asks for counts most, since they will notice it most."""

    rating: float = 1.0
    games_together: float = 1.0
    preference: float = 2.0


def check_weights(weights: Weights) -> None:
    shares = astuple(weights)
    if not all(0 <= share <= MAX_RATING for share in shares) or not any(shares):
        raise Refusal("No weight may be negative, and one must be above zero.", code="bad_weights")


def weighted_association(
    leaders: Sequence[int],
    members: Sequence[int],
    names: Mapping[int, str],
    ratings: Mapping[int, float],
    games_together: Mapping[tuple[int, int], float],
    preferences: Mapping[int, Sequence[int]],
    weights: Weights,
) -> np.ndarray:
    """The weighted mean of three distances, each from 0 (close) to 1.

    `games_together` takes a pair in either order. `preferences` lists a member's leaders, favourite first.
    """
    check_leaders(leaders, members, names)
    check_ratings(ratings, names)
    check_weights(weights)
    row = {leader: index for index, leader in enumerate(leaders)}
    column = {member: index for index, member in enumerate(members)}
    distance = np.abs(np.subtract.outer([ratings[p] for p in leaders], [ratings[p] for p in members]))
    strangeness, reluctance = np.ones((2, *distance.shape))
    for pair, games in games_together.items():
        for leader, member in (pair, pair[::-1]):
            if leader in row and member in column:
                strangeness[row[leader], column[member]] = FAMILIAR_GAMES / (FAMILIAR_GAMES + games)
    for member in column.keys() & preferences.keys():
        liked = [leader for leader in dict.fromkeys(preferences[member]) if leader in row]
        for place, leader in enumerate(liked):
            reluctance[row[leader], column[member]] = place / len(liked)
    distances = [distance / (distance.max() or 1), strangeness, reluctance]
    return np.average(distances, axis=0, weights=astuple(weights))


def read_association(
    table: Table, leaders: Sequence[int], members: Sequence[int], names: Mapping[int, str]
) -> np.ndarray:
    """From a table with names along the top and down the first column, leaders on either one.

    Other players' rows and columns are passed over, so one matrix of the whole league serves every night.
    Read the table with `has_header=True`.
    """
    check_leaders(leaders, members, names)
    if table.overlong_lines:
        message = f"The matrix has more cells than headings on {on_lines(table.overlong_lines)}."
        raise Refusal(message, code="ragged_matrix", field="file")
    across, down = _places(table.header[1:]), _places(table.columns[0])

    def absent(tops: Sequence[int], sides: Sequence[int]) -> list[str]:
        wanted = [(player, across) for player in tops] + [(player, down) for player in sides]
        return [names[player] for player, places in wanted if name_key(names[player]) not in places]

    leaders_down = len(absent(members, leaders)) <= len(absent(leaders, members))
    tops, sides = (members, leaders) if leaders_down else (leaders, members)
    if missing := absent(tops, sides):
        message = f"The matrix has no row or column for {some_of(missing, NAMES_IN_MESSAGE)}."
        raise Refusal(message, code="missing_player", field="file")
    rows = [down[name_key(names[player])] for player in sides]
    matrix = _numbers(table, rows, [across[name_key(names[player])] + 1 for player in tops])
    return matrix if leaders_down else matrix.T


def _places(labels: Sequence[str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, label in enumerate(labels):
        if label and places.setdefault(name_key(label), place) != place:
            raise Refusal(f"The matrix lists {quoted(label)} twice.", code="duplicate_player", field="file")
    return places


def _numbers(table: Table, rows: Sequence[int], columns: Sequence[int]) -> np.ndarray:
    matrix = np.empty((len(rows), len(columns)))
    for place, column in enumerate(columns):
        values, cells = table.number_values(column), table.columns[column]
        matrix[:, place] = np.array([values.get(cells[row]) for row in rows], float)
    # One problem for each row: a short row would otherwise repeat itself for every cell it lacks.
    problems: list[Problem] = []
    for place in np.flatnonzero(np.isnan(matrix).any(axis=1)).tolist():
        row, column = rows[place], columns[np.isnan(matrix[place]).argmax()]
        if cell := table.columns[column][row]:
            problems.append(table.problem(row, column, f"{quoted(cell)} is not a number.", "bad_number"))
        else:
            problems.append(table.problem(row, column, "The matrix has a gap here.", "ragged_matrix"))
    if problems:
        raise SheetRefusal(problems)
    return matrix
