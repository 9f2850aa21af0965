"""A reported or stored result, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from league.errors import listed
from league.models import Game, Mode, Player
from league.numbers import format_number
from league.queries.players import player_names
from matchmaking.lobbies.outcomes import stopped_teams, teams_changed
from matchmaking.lobbies.queries import same_split
from matchmaking.lobbies.twins import recorded_by_hand
from matchmaking.models import Report, ReportRules, Vote


@dataclass(frozen=True)
class ReportView:
    report: Report

    @property
    def mode(self) -> Mode:
        return self.report.lobby.mode

    @property
    def summary(self) -> str:
        return in_words(self.mode, self.report.ranks, self.report.scores) if self.is_a_claim else self.stop

    @property
    def is_a_claim(self) -> bool:
        """Otherwise it is only a server's word that the game was stopped."""
        return bool(self.report.ranks or self.report.reporter_id or not self.report.stopped)

    @property
    def stop(self) -> str:
        if not self.report.stopped:
            return ""
        teams = enumerate(self.report.stopped, 1)
        scores = (
            f"{self.mode.team_name(number, 2)} {format_number(team['score'])}" for number, team in teams
        )
        return f"Stopped with no winner, at {', '.join(scores)}"

    @property
    def played_instead(self) -> str:
        """Who was on the server, where that is not whom the lobby shows."""
        lineup = [team.players for team in stopped_teams(self.report)]
        if not lineup or self.is_of_other_teams or same_split(lineup, self.report.lineup):
            return ""
        names = player_names(self.report.lobby.league, [player for team in lineup for player in team])
        return " against ".join(listed(names[player] for player in team) for team in lineup)

    @property
    def is_of_other_teams(self) -> bool:
        return teams_changed(self.report.lobby, self.report)

    @property
    def twin(self) -> Game | None:
        return recorded_by_hand(self.report) if self.report.status == Report.Status.REFERRED else None

    @property
    def rules(self) -> ReportRules:
        return getattr(self.mode, "report_rules", None) or ReportRules()

    @property
    def supporters(self) -> list[Player]:
        return [vote.player for vote in self.report.votes.all() if vote.agrees]

    @property
    def objectors(self) -> list[Player]:
        return [vote.player for vote in self.report.votes.all() if not vote.agrees]

    @property
    def objections(self) -> list[tuple[Vote, str]]:
        """Each with what the player says happened instead, if they said."""
        against = (vote for vote in self.report.votes.all() if not vote.agrees)
        return [(vote, in_words(self.mode, **vote.claim) if vote.claim else "") for vote in against]


def in_words(mode: Mode, ranks: Sequence[int], scores: Sequence[float]) -> str:
    """Such as "Blue won", with the score if there is one."""
    if not ranks:
        return "The game was not played"
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    names = [mode.team_name(team + 1, len(ranks)) for team in order]
    score = " " + "–".join(format_number(scores[team]) for team in order) if scores else ""
    if len(set(ranks)) == 1:
        return f"A draw{score and ',' + score}"
    if len(ranks) == 2 or (sorted(ranks)[1:] == [2] * (len(ranks) - 1) and not scores):
        return f"{names[0]} won{score}"
    places = listed(f"{name} in place {ranks[team]}" for name, team in zip(names, order, strict=True))
    return f"{places}{score and ',' + score}"


def who_beat_whom(sides: Sequence[str], ranks: Sequence[int], scores: Sequence[float]) -> str:
    """Such as "Ana beat Bo", with the score if there is one."""
    if not ranks:
        return f"{' against '.join(sides)} was not played"
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    score = f" ({'–'.join(format_number(scores[team]) for team in order)})" if scores else ""
    if len(order) > 2:
        return "; ".join(f"{ranks[team]}. {sides[team]}" for team in order) + score
    return f"{sides[order[0]]} {'drew with' if ranks[0] == ranks[1] else 'beat'} {sides[order[1]]}{score}"
