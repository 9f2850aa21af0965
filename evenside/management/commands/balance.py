import json
from argparse import ArgumentParser
from typing import Any

from evenside.management.base import LeagueCommand, add_format_option
from evenside.presenters.lobby_teams import MATCHED_ON
from league.actors import COMMAND_LINE
from league.models import League, Player
from league.queries.name_lists import listed_players, lists_among
from league.queries.players import find_players
from matchmaking.lobbies.making import suggest_teams
from matchmaking.lobbies.matchups import TeamOrder
from matchmaking.lobbies.shapes import Shape
from ratings.services.catch_up import finish_ratings


def team_sizes(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(",")))


class Command(LeagueCommand):
    help = "Split players into the fairest teams that keep the standing musts. Nothing is stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "names", nargs="+", metavar="NAME", help="Or a whole list from a chat, in quotes."
        )
        super().add_arguments(parser)
        parser.add_argument("--teams", type=int, default=2, metavar="N")
        parser.add_argument(
            "--sizes",
            type=team_sizes,
            default=(),
            metavar="N[,N...]",
            help="One size for every team, or one for each. The other players sit out, by lot.",
        )
        add_format_option(parser)

    def _players(self, league: League, names: list[str]) -> list[Player]:
        if not lists_among(league, names):
            return find_players(league, names)
        players, notices = listed_players(league, "\n".join(names))
        for notice in notices:
            self.stderr.write(notice)
        return players

    def handle(
        self, *args: Any, names: list[str], teams: int, sizes: tuple[int, ...], **options: Any
    ) -> None:
        mode = self.find_mode(options)
        finish_ratings(mode.league)
        order = TeamOrder(self._players(mode.league, names), Shape(teams, sizes))
        matchup, best = suggest_teams(mode, COMMAND_LINE, order)
        matched_on = MATCHED_ON[matchup.matched_on]
        name_of = matchup.request.names
        named = [
            {"players": [name_of[player] for player in team], "win_probability": chance}
            for team, chance in zip(best.teams, best.chances, strict=True)
        ]
        bench = [name_of[player] for player in matchup.bench]
        if options["format"] == "json":
            answer = {"teams": named, "proven": best.proven, "bench": bench, "matched_on": matched_on}
            self.stdout.write(json.dumps(answer, ensure_ascii=False))
            return
        for number, (team, chance) in enumerate(zip(best.teams, best.chances, strict=True), 1):
            players = ", ".join(name_of[player] for player in team)
            self.stdout.write(f"{mode.team_name(number, len(named))} ({chance:.0%}): {players}")
        if bench:
            self.stdout.write(f"Bench: {', '.join(bench)}")
        self.stderr.write(" ".join([*best.sentences(name_of), matched_on]).strip())
