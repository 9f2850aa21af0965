import json
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from evenside.management.base import FileCommand, add_format_option
from evenside.management.sheet_options import add_sheet_options, choices_in, remarks_on
from league.errors import listed
from league.sheets.reader import read_games
from matchmaking.analysis.network.report import NetworkReport, with_names
from matchmaking.analysis.network.results import network_of_results
from ratings.systems.registry import SYSTEMS, create_system


class Command(FileCommand):
    help = "Who meets whom in a file of games: assortativity, distances, groups. Needs no database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", help="With a `rating` column, each game counts with the ratings on its rows."
        )
        parser.add_argument(
            "--system",
            metavar="NAME",
            default="elo",
            help=f"What rates a file that has no ratings: {', '.join(SYSTEMS)}. Left out, elo, the quickest.",
        )
        add_format_option(parser)
        add_sheet_options(parser)

    def handle(self, *args: Any, file: str, system: str, **options: Any) -> None:
        rater, sheet = create_system(system), read_games(self.read_file(file), choices_in(options))
        for notice in remarks_on(sheet):
            self.stderr.write(notice)
        column = next((name for name in sheet.stat_names if name.casefold() == "rating"), "")
        if not column:
            self.stderr.write(f"The file has no rating column, so {rater.title} rates its games.")
        names, report = network_of_results(sheet.games, rater, rating_stat=column)
        if options["format"] == "json":
            self.stdout.write(json.dumps(with_names(asdict(report), names), ensure_ascii=False))
            return
        self.stdout.write(report.summary)
        self.write_table(["Figure", "These games", "The model"], _rows(report))
        if report.warning:
            self.stdout.write(report.warning)
            for group in report.groups[:5]:
                examples = listed(names[player] for player in group.most_active)
                self.stdout.write(f"  {group.players:,} players, among them {examples}")


def _rows(report: NetworkReport) -> Iterator[list[str]]:
    def row(title: str, form: str, own: float | None, modelled: float | None = None) -> list[str]:
        return [title, *("" if value is None else format(value, form) for value in (own, modelled))]

    model = report.model
    yield row("Games", ",", report.games)
    yield row("Players", ",", report.players)
    yield row("Links", ",", report.links)
    yield row("Groups that never meet", ",", report.group_count)
    yield row("Assortativity", ".4f", report.assortativity, model.assortativity if model else None)
    for title, name, form in (
        ("Mean degree", "mean_degree", ".1f"),
        ("Mean distance", "mean_distance", ".2f"),
        ("Pseudo-diameter", "pseudo_diameter", "d"),
    ):
        shapes = (report.shape, model.shape if model else None)
        yield row(title, form, *(getattr(shape, name) if shape else None for shape in shapes))
    yield row("Fitted reach (a)", ".4g", None, model.reach if model else None)
