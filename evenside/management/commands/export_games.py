from typing import Any

from evenside.management.base import LeagueCommand
from league.queries.games import all_results
from league.sheets.writer import write_games


class Command(LeagueCommand):
    help = "Write one mode's games file to standard output."

    def handle(self, *args: Any, **options: Any) -> None:
        mode = self.find_mode(options)
        self.write_lines(write_games(all_results(mode), mode.stat_names))
