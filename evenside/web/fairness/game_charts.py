"""The charts whose points are single games and rounds."""

from collections.abc import Callable, Sequence

from evenside.web.charts import Axis, Curve, Dots, Figure, Point, Series
from evenside.web.charts.figures import Colour
from evenside.web.charts.marks import Shape
from evenside.web.fairness.panels import Line, Panel, day, decimal
from evenside.web.tags.pages import percent
from matchmaking.analysis.fairness.series import EVEN_UP_TO
from matchmaking.fairness.reports import Row

Linker = Callable[[int], str]

# Shape tells them apart as well as colour.
ENDINGS: dict[str, tuple[Colour, Shape]] = {
    "Game": ("blue", "circle"),
    "Upset": ("orange", "diamond"),
    "Blowout": ("ink", "cross"),
    "Upset and blowout": ("orange", "cross"),
}
GAME_AXIS = Axis("Game, in played order", "count")


def _ending(game: Row) -> str:
    return list(ENDINGS)[game["upset"] + 2 * bool(game["blowout"])]


def _point(game: Row, value: float, written: str, link: Linker) -> Point:
    text = f"{written} in game {game['number']:,}\n{day(game['played_at'])}"
    return Point(game["number"], value, text, link(game["id"]))


def chances_panel(games: Sequence[Row], report: Row, link: Linker) -> Panel:
    points: dict[str, list[Point]] = {ending: [] for ending in ENDINGS}
    for game in games:
        points[_ending(game)].append(_point(game, game["favourite"], percent(game["favourite"], 1), link))
    series = [
        Series([Dots(points[ending], shape)], colour, ending)
        for ending, (colour, shape) in ENDINGS.items()
        if points[ending]
    ]
    which = "a game" if len(games) == report["summary"]["games"] else f"one of the latest {len(games)} games"
    chance = "Strongest's chance against weakest" if report["many_sides"] else "Favourite's chance to win"
    return Panel(
        "games",
        "How even was each game, on paper?",
        f"Each mark is {which}: select it to open that game. Lower is fairer, and those in the shaded stripe "
        "looked even. An upset is a win against the odds, and a blowout a one-sided score.",
        Figure(series, GAME_AXIS, Axis(chance, "percent", covers=[0.7]), stripe=(0.5, EVEN_UP_TO)),
        ["Game", chance, "Best split", "Margin", "Note"],
        [
            Line(
                f"{game['number']:,} · {day(game['played_at'])}",
                [
                    percent(game["favourite"], 1),
                    percent(game["best_favourite"], 1),
                    "–" if game["margin"] is None else f"{game['margin']:g}",
                    _ending(game) if game["upset"] or game["blowout"] else "Draw" * game["draw"],
                ],
                link(game["id"]),
            )
            for game in reversed(games)
        ],
    )


def gaps_panel(games: Sequence[Row], link: Linker, decimals: int) -> Panel:
    points = [_point(game, game["sbgf"], decimal(game["sbgf"], decimals), link) for game in games]
    return Panel(
        "games",
        "How far apart were the teams' ratings?",
        "The gap between the strongest and weakest team of each game, in rating points. This measure, SBGF, "
        "gives extra weight to a team's best and weakest player. Lower is fairer.",
        Figure([Series([Dots(points)])], GAME_AXIS, Axis("Rating gap (SBGF)", covers=[0])),
        ["Game", "Rating gap (SBGF)"],
        [
            Line(
                f"{game['number']:,} · {day(game['played_at'])}",
                [decimal(game["sbgf"], decimals)],
                link(game["id"]),
            )
            for game in reversed(games)
        ],
    )


def rounds_panel(rounds: Sequence[Row], link: Linker, decimals: int) -> Panel:
    numbers, links = range(1, len(rounds) + 1), [link(each["worst_game"]) for each in rounds]

    def points(key: str, which: str, urls: Sequence[str]) -> list[Point]:
        return [
            Point(number, each[key], f"{which}: {decimal(each[key], decimals)} in round {number}", url)
            for number, each, url in zip(numbers, rounds, urls, strict=True)
        ]

    series = [
        Series([Curve(points("sbgmf", "Least even game", links))], "orange", "Least even game (SBGMF)"),
        Series(
            [Curve(points("mean_sbgf", "Average game", [""] * len(rounds)), "dotted")], "blue", "Average game"
        ),
    ]
    return Panel(
        "rounds",
        "How fair was each round?",
        "A round is only as fair as its least even game. Select a point to open that game.",
        Figure(series, Axis("Round, in played order", "count"), Axis("Rating gap between teams", covers=[0])),
        ["Round", "Games", "Largest gap (SBGMF)", "Average gap", "Best to weakest player in a game"],
        [
            Line(
                f"{number} · {day(each['played_at'])}",
                [
                    str(each["games"]),
                    *(decimal(each[key], decimals) for key in ("sbgmf", "mean_sbgf", "spread")),
                ],
                url,
            )
            for number, each, url in zip(numbers, rounds, links, strict=True)
        ][::-1],
    )
