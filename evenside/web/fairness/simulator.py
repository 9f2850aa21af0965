"""Trying a rating system and a way of making teams on invented players."""

from collections.abc import Sequence
from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from evenside.presenters.downloads import csv_response
from evenside.web.charts import Axis, Curve, Figure, Point, Series
from evenside.web.fairness.filters import sub_navigation, wanted_table
from evenside.web.fairness.panels import Line, Panel, decimal
from evenside.web.tags.pages import percent
from evenside.web.visits import Visit, league_page, refusals_on
from matchmaking.analysis.fairness.series import EVEN_UP_TO
from matchmaking.analysis.simulator.matchers import MATCHERS
from matchmaking.analysis.simulator.report import SETTLED
from matchmaking.analysis.simulator.season import Scenario
from matchmaking.fairness import tables
from matchmaking.fairness.reports import Row, recent_simulations, simulation_report
from ratings.systems.registry import SYSTEMS, system_class
from ratings.systems.settings import parse_settings

MAIN_FIELDS = ("system", "matcher", "players", "games", "team_size", "team_count")
GAMES_AXIS = Axis("Games played", "count")


class ScenarioForm(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        systems = [(name, system_class(name).title) for name in SYSTEMS]
        self.fields["system"] = forms.ChoiceField(label="Rating system", choices=systems)
        for field in fields(Scenario):
            label, low, high = (field.metadata[key] for key in ("label", "low", "high"))
            if field.name == "matcher":
                matchers = [(name, matcher.title) for name, matcher in MATCHERS.items()]
                self.fields[field.name] = forms.ChoiceField(label=label, choices=matchers)
            elif field.type is bool:
                self.fields[field.name] = forms.BooleanField(label=label, required=False)
            else:
                kind = forms.IntegerField if field.type is int else forms.FloatField
                self.fields[field.name] = kind(label=label, min_value=low, max_value=high)


@league_page()
def page(request: HttpRequest, visit: Visit) -> HttpResponse:
    defaults = {"system": visit.ladder.system} | asdict(Scenario())
    # A sent form leaves its unticked boxes out, whereas a short link leaves out what it does not change.
    unticked = {name: False for name, value in defaults.items() if value is True and "sent" in request.GET}
    form, report = ScenarioForm(defaults | unticked | request.GET.dict()), None
    if form.is_valid():
        with refusals_on(form):
            settings = dict(form.cleaned_data)
            system = settings.pop("system")
            scenario = parse_settings(Scenario, settings)
            report = simulation_report(visit.mode, system, scenario, is_member=visit.is_member)
    season: Any = report.result if report else None
    if name := wanted_table(visit, season, tables.SIMULATION_TABLES):
        return csv_response(f"simulation-{name}", tables.simulation_table(season, name))
    return visit.render(
        "fairness/simulator.html",
        tabs=sub_navigation(visit, {}),
        form=form,
        main_fields=MAIN_FIELDS,
        has_hidden_errors=any(name in form.fields and name not in MAIN_FIELDS for name in form.errors),
        report=report,
        title=_title(season) if season else "",
        panels=_panels(season) if season else [],
        earlier=[_earlier(visit, each) for each in recent_simulations(visit.league)],
    )


def _title(season: Row) -> str:
    return f"{MATCHERS[season['scenario']['matcher']].title}, rated by {system_class(season['system']).title}"


def _earlier(visit: Visit, season: Row) -> Row:
    scenario, usual = season["scenario"], asdict(Scenario())
    changed = {name: value for name, value in scenario.items() if value != usual[name]}
    shape = "v".join([str(scenario["team_size"])] * scenario["team_count"])
    others = [
        f"{name.replace('_', ' ')} {_written(changed[name])}" for name in changed if name not in MAIN_FIELDS
    ]
    return season | {
        "title": _title(season),
        "setting": ", ".join(
            [shape, f"{scenario['players']:,} players", f"{scenario['games']:,} games", *others]
        ),
        "url": visit.url("simulator", system=season["system"], **changed),
    }


def _written(value: float) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else f"{value:.10g}"


def _panels(season: Row) -> list[Panel]:
    panels = [_unfairness(season["stages"]), _convergence(season["stages"])]
    if season["newcomers"]:
        panels.append(_newcomers(season["newcomers"], 1 / season["scenario"]["team_count"]))
    return panels


def _unfairness(stages: Sequence[Row]) -> Panel:
    games = [stage["games"] for stage in stages]
    true, shown = (
        [stage["unfairness"][key] for stage in stages] for key in ("true_favourite", "shown_favourite")
    )

    def points(name: str, chances: Sequence[float]) -> list[Point]:
        return [
            Point(count, chance, f"{name}: {chance:.1%} by game {count:,}")
            for count, chance in zip(games, chances, strict=True)
        ]

    series = [
        Series([Curve(points("In truth", true))], "orange", "In truth"),
        Series([Curve(points("By the ratings", shown), "dotted")], "blue", "By the ratings"),
    ]
    return Panel(
        "stages",
        "How fair were the games really?",
        "Lower is fairer, and the shaded stripe is even. The gap between the two lines is what the ratings "
        "cannot see. A real league only ever shows the dotted one.",
        Figure(series, GAMES_AXIS, Axis("Favourite's chance to win", "percent"), stripe=(0.5, EVEN_UP_TO)),
        ["Up to game", "In truth", "By the ratings"],
        [
            Line(f"{count:,}", [percent(a, 1), percent(b, 1)])
            for count, a, b in zip(games, true, shown, strict=True)
        ],
    )


def _convergence(stages: Sequence[Row]) -> Panel:
    points = [
        Point(each["games"], each["correlation"], f"{each['correlation']:z.2f} after {each['games']:,} games")
        for each in stages
        if each["correlation"] is not None
    ]
    return Panel(
        "stages",
        "How fast did the ratings learn?",
        "At 0 the ratings say nothing about true skill, and at 1 they are perfect. In the shaded stripe they "
        "have about four pairs of players in five the right way round.",
        Figure(
            [Series([Curve(points)])],
            GAMES_AXIS,
            Axis("Agreement with true skill", covers=[0]),
            stripe=(SETTLED, 1),
        ),
        ["After game", "Agreement (correlation)"],
        [Line(f"{stage['games']:,}", [decimal(stage["correlation"], 2)]) for stage in stages],
    )


def _newcomers(games: Sequence[Row], fair: float) -> Panel:
    true = [
        Point(
            game["number"], game["true_chance"], f"{game['true_chance']:.1%} in their game {game['number']}"
        )
        for game in games
    ]
    level = [Point(point.x, fair) for point in true]
    return Panel(
        "newcomers",
        "Did newcomers get a fair start?",
        f"The true chance of their side, averaged over the {games[0]['players']} who joined during the "
        "season. Below the dashed line they had the harder games.",
        Figure(
            [
                Series([Curve(true)], "orange", "True chance"),
                Series([Curve(level, "dashed")], "edge", "Fair"),
            ],
            Axis("Newcomer's game", "count"),
            Axis("Their side's chance to win", "percent"),
        ),
        ["Their game", "Newcomers", "True chance", "Won"],
        [
            Line(
                str(game["number"]),
                [str(game["players"]), percent(game["true_chance"], 1), percent(game["win_rate"])],
            )
            for game in games
        ],
    )
