import json
from argparse import ArgumentParser
from typing import Any

from evenside.management.base import LeagueCommand, add_format_option
from evenside.management.table_options import add_table_options, chosen_scope
from evenside.presenters.table_columns import columns_of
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
        columns = columns_of(table)
        rows = (
            [str(row.place or "–"), row.name, *(column.text_of(row) for column in columns)]
            for row in table.rows
        )
        self.write_table(["#", "Player", *(column.heading for column in columns)], rows, text_columns=2)
