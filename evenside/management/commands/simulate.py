import json
from argparse import ArgumentParser, BooleanOptionalAction
from dataclasses import asdict, fields
from typing import Any

from evenside.management.base import FileCommand, add_format_option
from matchmaking.analysis.simulator.matchers import MATCHERS
from matchmaking.analysis.simulator.report import Simulation, simulate
from matchmaking.analysis.simulator.season import Scenario
from ratings.systems.registry import DEFAULT_SYSTEM, SYSTEMS, create_system
from ratings.systems.settings import parse_settings

# Enough rows to see the ratings settle, on one screen.
STAGES_SHOWN = 10


class Command(FileCommand):
    help = "Play a season with invented players, whose true skills show how fair it was. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--system", metavar="NAME", default=DEFAULT_SYSTEM, help=f"{', '.join(SYSTEMS)} (%(default)s)."
        )
        for field in fields(Scenario):
            label = field.metadata["label"] + (f": {', '.join(MATCHERS)}" if field.name == "matcher" else "")
            kind = type(field.default)
            how: dict[str, Any] = (
                {"action": BooleanOptionalAction}
                if kind is bool
                else {"type": kind, "metavar": "NAME" if kind is str else "N"}
            )
            option = "--" + field.name.replace("_", "-")
            parser.add_argument(option, default=field.default, help=f"{label} (%(default)s).", **how)
        add_format_option(parser)

    def handle(self, *args: Any, system: str, **options: Any) -> None:
        scenario = parse_settings(Scenario, {field.name: options[field.name] for field in fields(Scenario)})
        rater = create_system(system)
        with self.progress("Playing the season") as progress:
            season = simulate(scenario, rater, lambda played, games: progress(played / games))
        if options["format"] == "json":
            self.stdout.write(json.dumps({"system": system, "scenario": asdict(scenario)} | asdict(season)))
        else:
            self._write_season(season)

    def _write_season(self, season: Simulation) -> None:
        self.stdout.write("\n".join(season.sentences) + "\n\n")
        stages = season.stages[:: -max(len(season.stages) // STAGES_SHOWN, 1)][::-1]
        self.write_table(
            ["After game", "True favourite", "Shown favourite", "Ratings' correlation with skill"],
            (
                [
                    f"{stage.games:,}",
                    f"{stage.unfairness.true_favourite:.1%}",
                    f"{stage.unfairness.shown_favourite:.1%}",
                    "" if stage.correlation is None else f"{stage.correlation:.2f}",
                ]
                for stage in stages
            ),
            text_columns=0,
        )
        if season.newcomers:
            self.stdout.write("")
            self.write_table(
                ["Newcomer's game", "Players", "True chance", "Won"],
                (
                    [str(game.number), str(game.players), f"{game.true_chance:.1%}", f"{game.win_rate:.0%}"]
                    for game in season.newcomers
                ),
                text_columns=0,
            )
