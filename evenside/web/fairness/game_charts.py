"""The charts whose points are single games and rounds."""

from collections.abc import Callable, Sequence

from evenside.web.charts import figure
from evenside.web.fairness.panels import (
    PERCENT_AXIS,
    Line,
    Panel,
    Trace,
    band,
    day,
    decimal,
    line,
)
from evenside.web.tags.pages import percent
from matchmaking.analysis.fairness.series import EVEN_UP_TO
from matchmaking.fairness.reports import Row

Linker = Callable[[int], str]

# Shape tells them apart as well as colour.
ENDINGS = {
    "Game": ("blue", "circle"),
    "Upset": ("orange", "diamond"),
    "Blowout": ("ink", "x"),
    "Upset and blowout": ("orange", "x"),
}
GAME_AXIS = "Game, in played order"


def _ending(game: Row) -> str:
    return list(ENDINGS)[game["upset"] + 2 * bool(game["blowout"])]


def _dots(games: Sequence[Row], key: str, form: str, link: Linker, name: str = "Game") -> Trace:
    colour, symbol = ENDINGS[name]
    return {
        "name": name,
        # The legend's other entries explain the mark of a game that was both.
        "showlegend": name != "Upset and blowout",
        "x": [game["number"] for game in games],
        "y": [round(game[key], 4) for game in games],
        "text": [day(game["played_at"]) for game in games],
        "links": [link(game["id"]) for game in games],
        "mode": "markers",
        "marker": {"color": f"var(--{colour})", "symbol": symbol, "size": 7, "opacity": 0.8},
        "hovertemplate": f"%{{y:{form}}} in game %{{x}}<br>%{{text}}<extra></extra>",
    }


def _game_axis(games: Sequence[Row]) -> Row:
    """Whole numbers, however few the games."""
    return {"tickformat": ",d"} | ({"dtick": 1} if len(games) < 8 else {})


def chances_panel(games: Sequence[Row], report: Row, link: Linker) -> Panel:
    traces = [
        _dots(some, "favourite", ".1%", link, ending)
        for ending in ENDINGS
        if (some := [game for game in games if _ending(game) == ending])
    ]
    which = "a game" if len(games) == report["summary"]["games"] else f"one of the latest {len(games)} games"
    chance = "Strongest's chance against weakest" if report["many_sides"] else "Favourite's chance to win"
    top = max(0.7, *(game["favourite"] + 0.02 for game in games))
    return Panel(
        "games",
        "How even was each game?",
        f"Each mark is {which}: select it to open that game. Lower is fairer, and those in the shaded stripe "
        "were even. An upset is a win against the odds, and a blowout a one-sided score.",
        figure(
            traces,
            GAME_AXIS,
            chance,
            xaxis=_game_axis(games),
            yaxis=PERCENT_AXIS | {"range": [0.485, top]},
            shapes=[band(0.5, EVEN_UP_TO)],
        ),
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
    return Panel(
        "games",
        "How far apart were the teams' ratings?",
        "The gap between the strongest and weakest team of each game, in rating points. This measure, SBGF, "
        "gives extra weight to a team's best and weakest player. Lower is fairer.",
        figure(
            [_dots(games, "sbgf", f".{decimals}f", link) | {"showlegend": False}],
            GAME_AXIS,
            "Rating gap (SBGF)",
            xaxis=_game_axis(games),
            yaxis={"rangemode": "tozero"},
        ),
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
    traces = [
        line("Least even game (SBGMF)", numbers, [each["sbgmf"] for each in rounds], "orange")
        | {"links": links},
        line("Average game", numbers, [each["mean_sbgf"] for each in rounds], "blue", "dot"),
    ]
    hover = {"hovertemplate": f"%{{y:.{decimals}f}} in round %{{x}}", "marker": {"size": 8}}
    return Panel(
        "rounds",
        "How fair was each round?",
        "A round is only as fair as its least even game. Select a point to open that game.",
        figure(
            [trace | hover for trace in traces],
            "Round, in played order",
            "Rating gap between teams",
            xaxis=_game_axis(rounds),
            yaxis={"rangemode": "tozero"},
        ),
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
