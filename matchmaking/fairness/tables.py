"""Every figure of a report, as tables for a spreadsheet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, fields, is_dataclass
from typing import Any, NamedTuple

from league.errors import Refusal, listed
from league.models import League
from league.sheets.writer import Cell
from matchmaking.analysis.fairness.players import PlayerFigures
from matchmaking.analysis.fairness.series import GamePoint, Origin, Period, RoundPoint
from matchmaking.analysis.network.picture import Link, Node
from matchmaking.analysis.network.report import Bar, RatingBin
from matchmaking.analysis.simulator.report import NewcomerGame, Stage
from matchmaking.fairness.names import named_network, named_players, shared_games
from matchmaking.fairness.player_games import PlayerGame
from matchmaking.fairness.reports import Row, unpacked
from ratings.systems.evaluation.scores import CalibrationBin

FAIRNESS_TABLES = ("summary", "games", "periods", "rounds", "origins", "calibration", "players")
NETWORK_TABLES = (
    "summary",
    "players",
    "links",
    "groups",
    "rating_bins",
    "bin_graph",
    "games_played",
    "degrees",
)
SIMULATION_TABLES = ("summary", "stages", "newcomers")


class Table(NamedTuple):
    header: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def chosen(name: str | None, names: Sequence[str]) -> str:
    """Left out, the first."""
    if name and name not in names:
        raise Refusal(
            f"There is no such table. Choose {listed(names, 'or')}.", code="unknown_table", field="table"
        )
    return name or names[0]


def fairness_table(league: League, report: Row, name: str, *, is_organizer: bool) -> Table:
    if name == "summary":
        return _figures({key: value for key, value in report.items() if key != "every"})
    if name == "players":
        players = named_players(league, unpacked(report["every"][name]), is_organizer=is_organizer)
        return _table(["name", *_columns(PlayerFigures)], map(_player_row, players))
    shape, rows = {
        "games": (GamePoint, None),
        "rounds": (RoundPoint, None),
        "periods": (Period, report["periods"]),
        "origins": (Origin, report["origins"]),
        "calibration": (CalibrationBin, report["calibration"]["bins"]),
    }[name]
    return _table(_columns(shape), unpacked(report["every"][name]) if rows is None else rows)


def player_table(games: Iterable[PlayerGame]) -> Table:
    return _table(_columns(PlayerGame), map(asdict, games))


def network_table(league: League, stored: Row, name: str, *, is_organizer: bool) -> Table:
    network = named_network(league, stored, is_organizer=is_organizer)
    nodes, bins = network["picture"]["nodes"], network["rating_bins"]
    match name:
        case "summary":
            return _figures(network)
        case "players":
            return _table(["name", *_columns(Node)], nodes)
        case "links":
            names = {node["player"]: node["name"] for node in nodes}
            links = network["picture"]["links"] if is_organizer else shared_games(stored)
            return _table(
                _columns(Link) if is_organizer else ["first", "second", "games", "strong"],
                (link | {end: names[link[end]] for end in ("first", "second")} for link in links),
            )
        case "groups":
            groups = network["groups"]
            return Table(
                ["players", "most_active"], ([each["players"], "; ".join(each["names"])] for each in groups)
            )
        case "bin_graph":
            cells = (
                [first["low"], first["high"], second["low"], second["high"], meetings]
                for first, row in zip(bins, network[name], strict=True)
                for second, meetings in zip(bins, row, strict=True)
            )
            return Table(["low", "high", "opponent_low", "opponent_high", "meetings"], cells)
    return _table(_columns(RatingBin if name == "rating_bins" else Bar), network[name])


def simulation_table(simulation: Row, name: str) -> Table:
    if name == "summary":
        return _figures(simulation)
    return _table(_columns(Stage if name == "stages" else NewcomerGame), simulation[name])


def _player_row(player: Row) -> Row:
    partners = {
        key: "; ".join(
            f"{each['name']} ({each['together']} of {each['shared_games']})" for each in player[key]
        )
        for key in ("always_with", "never_with")
    }
    return player | partners | {"flags": " ".join(flag["sentence"] for flag in player["flags"])}


def _columns(shape: Any, prefix: str = "") -> list[str]:
    """A dataclass's fields. Those of one within it are named as `summary.games`."""
    columns = []
    for field in fields(shape):
        name = prefix + field.name
        columns += _columns(field.type, f"{name}.") if is_dataclass(field.type) else [name]
    return columns


def _table(columns: Sequence[str], rows: Iterable[Row]) -> Table:
    flat_rows = (dict(_flat(row)) for row in rows)
    return Table(columns, ([row[column] for column in columns] for row in flat_rows))


def _figures(report: Row) -> Table:
    return Table(["figure", "value"], _flat(report))


def _flat(row: Row, prefix: str = "") -> Iterator[tuple[str, Cell]]:
    """Sentences are joined. Other lists are left out, being tables of their own."""
    for key, value in row.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        elif not isinstance(value, list):
            yield prefix + key, int(value) if isinstance(value, bool) else value
        elif value and isinstance(value[0], str):
            yield prefix + key, " ".join(value)
