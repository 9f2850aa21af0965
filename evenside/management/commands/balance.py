import json
from argparse import ArgumentParser
from typing import Any

from evenside.management.base import LeagueCommand, add_format_option
from league.models.games import team_name
from league.queries.players import find_players
from matchmaking.services.lobbies import propose_teams
from ratings.services.catch_up import finish_ratings


class Command(LeagueCommand):
    help = "Split players into the fairest teams. Nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("names", nargs="+", metavar="NAME")
        super().add_arguments(parser)
        parser.add_argument("--teams", type=int, default=2, metavar="N")
        add_format_option(parser)

    def handle(self, *args: Any, names: list[str], teams: int, **options: Any) -> None:
        mode = self.find_mode(options)
        finish_ratings(mode.league)
        players = find_players(mode.league, names)
        name_of = {player.pk: player.name for player in players}
        best = propose_teams(mode, players, teams)[1][0]
        named = [
            ([name_of[player] for player in team], chance)
            for team, chance in zip(best.teams, best.chances, strict=True)
        ]
        if options["format"] == "json":
            data = [{"players": team, "win_probability": chance} for team, chance in named]
            self.stdout.write(json.dumps({"teams": data, "proven": best.proven}, ensure_ascii=False))
            return
        for number, (team, chance) in enumerate(named, 1):
            self.stdout.write(f"{team_name(number, len(named))} ({chance:.0%}): {', '.join(team)}")
