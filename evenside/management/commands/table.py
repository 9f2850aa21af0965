import json
from argparse import ArgumentParser
from typing import Any

from evenside.management.base import LeagueCommand, add_format_option
from evenside.management.table_options import add_table_options, chosen_scope
from evenside.presenters.tables import figure_text, ranking_name, short_number
from ratings.queries.tables import table_of


class Command(LeagueCommand):
    help = "The table of a season, or of all time."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        add_table_options(parser)
        add_format_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        table = table_of(chosen_scope(self.find_mode(options), options), options["rank_by"])
        if options["format"] == "json":
            self.stdout.write(json.dumps(table.as_data(), ensure_ascii=False))
            return
        columns = {"played": "P", "won": "W", "drawn": "D", "lost": "L"}
        columns |= {"scored": "For", "conceded": "Against"} if table.has_scores else {}
        rows = (
            [
                str(row.place or "–"),
                row.name,
                *(short_number(getattr(row.totals, name)) for name in columns),
                figure_text(table, row),
            ]
            for row in table.rows
        )
        header = ["#", "Player", *columns.values(), ranking_name(table.rules, table.rules.rank_by)]
        self.write_table(header, rows, text_columns=2)
