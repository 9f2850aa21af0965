"""A count of a games file that shares no code with Evenside's."""

import csv
import io
import re
from collections import Counter, defaultdict
from fractions import Fraction

NOT_STATS = {
    "game",
    "played_at",
    "team",
    "player",
    "rank",
    "score",
    "rated",
    "map",
    "notes",
    "sets",
    "forfeit",
}


def count_file(text, first="", last="9", points=(3, 1, 0), by_place=()):
    """Rows by name as `GET table/` has them, ranked by points, of the games on these ISO days."""
    reader, games = csv.DictReader(io.StringIO(text)), defaultdict(list)
    stats = [name for name in reader.fieldnames if name not in NOT_STATS]
    for line in reader:
        if first <= line["played_at"][:10] <= last:
            games[line["game"]].append(line)
    sums, forms = defaultdict(Counter), defaultdict(list)
    for lines in games.values():
        teams = {line["team"]: (int(line["rank"]), Fraction(line["score"] or 0)) for line in lines}
        for line in lines:
            own, (rank, score) = sums[line["player"]], teams[line["team"]]
            others = [each for team, each in teams.items() if team != line["team"]]
            best, their_score = min(others, key=lambda each: each[0], default=(1.5, 0))
            result = 0 if rank < best else 1 if rank == best else 2
            earned = points[result]
            if by_place and len(teams) > 2:
                earned = [*by_place, *[0] * len(teams)][sum(other < rank for other, _ in others)]
            own.update({"played": 1, ("won", "drawn", "lost")[result]: 1, "points": Fraction(str(earned))})
            own.update({"scored": score, "conceded": their_score})
            sets = re.findall(r"(\d+)[-–](\d+)", line.get("sets", ""))
            own["set_difference"] += sum(int(ours) - int(theirs) for ours, theirs in sets)
            own.update({("stat", stat): Fraction(line[stat] or 0) for stat in stats})
            forms[line["player"]].append(("won", "drew", "lost")[result])
    with_points = Counter(own["points"] for own in sums.values())
    return {
        name: {
            "place": 1 + sum(count for points, count in with_points.items() if points > own["points"]),
            **{
                key: float(own[key])
                for key in ("played", "won", "drawn", "lost", "points", "scored", "conceded")
            },
            "set_difference": own["set_difference"],
            "stats": {stat: float(own["stat", stat]) for stat in stats},
            "form": forms[name][-5:],
        }
        for name, own in sums.items()
    }


def comparable(rows):
    """Rows of the API or the command, as `count_file` gives them."""
    unshared = ("id", "name", "points_per_game", "moved", "rating")
    return {row["name"]: {key: value for key, value in row.items() if key not in unshared} for row in rows}
