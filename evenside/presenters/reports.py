"""A reported or stored result, in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from evenside.presenters.counting import counts_in_words
from league.errors import listed
from league.models import Game, Mode, Player
from league.numbers import format_number
from league.queries.players import player_names
from league.results import ALL_WON
from matchmaking.lobbies.counts import Counts, overlaid, unpacked
from matchmaking.lobbies.outcomes import Outcome, stopped_teams, teams_changed
from matchmaking.lobbies.queries import same_split, team_names
from matchmaking.lobbies.twins import recorded_by_hand
from matchmaking.models import Lobby, Report, ReportRules, Vote


@dataclass(frozen=True)
class ReportView:
    report: Report

    @property
    def mode(self) -> Mode:
        return self.report.lobby.mode

    @property
    def summary(self) -> str:
        return in_words(self.report.lobby, Outcome.reported(self.report)) if self.is_a_claim else self.stop

    @property
    def counts(self) -> list[str]:
        """Such as "Goals: Ana 2, Bo 1"."""
        return self._in_words(unpacked(self.report.stats)) if self.report.ranks else []

    @property
    def is_a_claim(self) -> bool:
        """Otherwise it is only a server's word that the game was stopped."""
        return bool(self.report.ranks or self.report.reporter_id or not self.report.stopped)

    @property
    def stop(self) -> str:
        if not self.report.stopped:
            return ""
        teams = zip(team_names(self.report.lobby), self.report.stopped, strict=False)
        scores = (f"{name} {format_number(team['score'])}" for name, team in teams)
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
        return [(vote, self._claim(Outcome.claimed(vote.claim)) if vote.claim else "") for vote in against]

    def _claim(self, claim: Outcome) -> str:
        counts = overlaid(unpacked(self.report.stats), claim.stats) if claim.stats else {}
        return ". ".join([in_words(self.report.lobby, claim), *self._in_words(counts)])

    def _in_words(self, counts: Counts) -> list[str]:
        seats = self.report.lobby.seats.all() if counts else ()
        return counts_in_words(
            self.mode.stat_names, counts, {seat.player_id: seat.player.name for seat in seats}
        )


def in_words(lobby: Lobby, outcome: Outcome) -> str:
    """Such as "Blue won", with the score if there is one."""
    if not (ranks := outcome.ranks):
        return "The game was not played"
    order, score = _best_first(outcome), score_in_words(outcome)
    # Its game may have been edited into one of more teams.
    called = team_names(lobby) if len(lobby.chances) == len(ranks) else []
    names = [called[team] if called else lobby.mode.team_name(team + 1, len(ranks)) for team in order]
    after_a_comma = f"{score and ', '}{score}{_by_forfeit(outcome)}"
    if len(ranks) == 1:
        return f"Everyone {_together(outcome)}{after_a_comma}"
    if len(set(ranks)) == 1:
        return f"A draw{after_a_comma}"
    if len(ranks) == 2 or (sorted(ranks)[1:] == [2] * (len(ranks) - 1) and not score):
        return f"{names[0]} won{score and ' '}{score}{_by_forfeit(outcome)}"
    places = listed(f"{name} in place {ranks[team]}" for name, team in zip(names, order, strict=True))
    return f"{places}{after_a_comma}"


def who_beat_whom(sides: Sequence[str], outcome: Outcome) -> str:
    """Such as "Ana beat Bo", with the score if there is one."""
    if not (ranks := outcome.ranks):
        return f"{' against '.join(sides)} was not played"
    order, score = _best_first(outcome), score_in_words(outcome)
    how = (f" ({score})" if score else "") + _by_forfeit(outcome)
    if len(order) == 1:
        return f"{sides[0]} {_together(outcome)} together{how}"
    if len(order) > 2:
        return "; ".join(f"{ranks[team]}. {sides[team]}" for team in order) + how
    return f"{sides[order[0]]} {'drew with' if ranks[0] == ranks[1] else 'beat'} {sides[order[1]]}{how}"


def score_in_words(outcome: Outcome) -> str:
    """Each set, or else the score if there is one, with the winner's first."""
    order = _best_first(outcome)
    parts = zip(*outcome.sets, strict=True) if outcome.sets else [outcome.scores] * bool(outcome.scores)
    return ", ".join("–".join(format_number(scores[team]) for team in order) for scores in parts)


def _best_first(outcome: Outcome) -> list[int]:
    return sorted(range(len(outcome.ranks)), key=outcome.ranks.__getitem__)


def _together(outcome: Outcome) -> str:
    return "won" if outcome.ranks == [ALL_WON] else "lost"


def _by_forfeit(outcome: Outcome) -> str:
    return " by forfeit" if outcome.is_forfeit else ""
