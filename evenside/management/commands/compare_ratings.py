import json
from argparse import ArgumentParser
from typing import Any

from evenside.management.base import LeagueCommand, add_format_option
from league.actors import COMMAND_LINE
from ratings.queries.comparison import compare_systems
from ratings.services.catch_up import finish_ratings
from ratings.services.configuration import update_rating_settings
from ratings.systems.registry import system_class


class Command(LeagueCommand):
    help = "Which rating suits us? Replays the league's games through every system, and scores their odds."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--switch-to", metavar="NAME", help="Afterwards, make this system the official one."
        )
        add_format_option(parser)

    def handle(self, *args: Any, switch_to: str | None, **options: Any) -> None:
        mode = self.find_mode(options)
        title = system_class(switch_to).title if switch_to else ""
        finish_ratings(mode.league)
        with self.progress("Replaying") as progress:
            comparison = compare_systems(mode, progress)
        if options["format"] == "json":
            self.stdout.write(json.dumps(comparison))
        else:
            self.stdout.write(f"Games: {comparison['games']:,}. Scored: {comparison['scored_games']:,}.")
            self._write_ranking("System", comparison["systems"])
            if comparison["team_rules"] and comparison["scored_games"]:
                self._write_ranking("Team strength", comparison["team_rules"])
        if switch_to:
            update_rating_settings(mode, COMMAND_LINE, official_system=switch_to)
            finish_ratings(mode.league)
            self.stderr.write(f"{mode.name} is now rated by {title}.")

    def _write_ranking(self, heading: str, ranking: dict[str, Any]) -> None:
        self.stdout.write(f"\n{ranking['verdict']}")
        rows = [
            [
                entry["name"],
                _with_interval(entry["scores"]["accuracy"], ".1%"),
                f"{entry['scores']['log_loss']['value']:.4f}",
                _with_interval(entry["behind"], ".3f") if place else "",
            ]
            for place, entry in enumerate(ranking["entries"])
        ]
        if rows:
            self.write_table([heading, "Favourite won", "Log loss", "Behind the leader"], rows)


def _with_interval(estimate: dict[str, Any], style: str) -> str:
    interval = (
        "" if estimate["low"] is None else f" ({estimate['low']:{style}} to {estimate['high']:{style}})"
    )
    return f"{estimate['value']:{style}}{interval}"
