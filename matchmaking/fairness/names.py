"""Stored reports hold player ids. These add the names of today, and take out what is private."""

from collections.abc import Iterable, Sequence

from league.models import League
from league.queries.games import CHUNK
from league.queries.players import player_names
from matchmaking.analysis.fairness.flags import KINDS, Flag
from matchmaking.analysis.network.report import with_names
from matchmaking.fairness.reports import Row, unpacked

# Seen only for a moment after a merge, while the earlier report stands in.
GONE = "A former player"


class Names(dict[int, str]):
    def __missing__(self, player: int) -> str:
        return GONE


def names_of(league: League, ids: Iterable[int]) -> Names:
    wanted = set(ids)
    if len(wanted) > CHUNK:
        return Names(league.players.values_list("pk", "name"))
    return Names(player_names(league, wanted))


def find_figures(report: Row, player: int) -> Row | None:
    """The long table is unpacked only for a player who is not among the first rows."""
    found = next((row for row in report["players"] if row["player"] == player), None)
    if found or len(report["players"]) == report["player_count"]:
        return found
    return next((row for row in unpacked(report["every"]["players"]) if row["player"] == player), None)


def named_players(league: League, rows: Sequence[Row], *, is_organizer: bool) -> list[Row]:
    """Who is never teamed with whom is for organizers, flagged or not.

    Hiding only the pairs with a keep-apart wish would give them away by their absence.
    """
    partners = (each["player"] for row in rows for each in (row, *row["always_with"], *row["never_with"]))
    names = names_of(league, partners)

    def named(row: Row) -> Row:
        return {"player": row["player"], "name": names[row["player"]]} | row

    def flag(row: Row, stored: Row) -> Row:
        kind = KINDS[stored["code"]]
        sentence = Flag(**stored).sentence(names[row["player"]], names[stored["other"]])
        return stored | {"title": kind.title, "sentence": sentence, "explanation": kind.explanation}

    return [
        named(row)
        | {
            "always_with": [named(partner) for partner in row["always_with"]],
            "never_with": [named(partner) for partner in row["never_with"] if is_organizer],
            "flags": [
                flag(row, each) for each in row["flags"] if is_organizer or not KINDS[each["code"]].private
            ],
        }
        for row in rows
    ]


def shared_games(network: Row) -> list[Row]:
    """The picture's links as anyone may see them: without who was on which side."""
    return [
        {key: link[key] for key in ("first", "second", "strong")}
        | {"games": link["together"] + link["against"]}
        for link in network["picture"]["links"]
    ]


def named_network(league: League, network: Row, *, is_organizer: bool) -> Row:
    """Links are for organizers: many games against and none together would give a keep-apart wish away."""
    if not is_organizer:
        network = network | {"picture": network["picture"] | {"links": []}}
    nodes = network["picture"]["nodes"]
    examples = [player for group in network["groups"] for player in group["most_active"]]
    names = names_of(league, [*examples, *(node["player"] for node in nodes)])
    return with_names(network, names)
