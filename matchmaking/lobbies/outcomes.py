"""What somebody says of how a lobby's game ended."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest
from typing import Any

from league.errors import Refusal
from league.models import Game, Team
from league.queries.games import StoredTeam, lines_by_player
from league.queries.players import player_names
from league.results import BadResult, GameResult, TeamResult, checked, ranks_from_scores
from matchmaking.lobbies.checks import check_has_teams
from matchmaking.lobbies.counts import Counts, gathered, overlaid, packed, read_counts, unpacked
from matchmaking.lobbies.queries import lineup_of, seats_by_team
from matchmaking.models import Lobby, Report

Ranks = Sequence[int | None]
Scores = Sequence[float | None]
# For each team, what it scored in each set.
Sets = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Outcome:
    """In the order of the lobby's teams. It has a score for every team or for none, and sets likewise."""

    ranks: list[int]
    scores: list[float]
    sets: list[list[int]] = field(default_factory=list)
    # They are no part of the result: two outcomes agree whatever their stats.
    stats: Counts = field(default_factory=dict)
    is_forfeit: bool = False
    rated: bool = True

    @classmethod
    def reported(cls, report: Report) -> "Outcome":
        return cls(report.ranks, report.scores, report.sets, unpacked(report.stats))

    @classmethod
    def claimed(cls, claim: Mapping[str, Any]) -> "Outcome":
        return cls(claim["ranks"], claim["scores"], claim.get("sets", []), unpacked(claim.get("stats", ())))

    @classmethod
    def stored(cls, game: Game) -> "Outcome":
        """Without its stats."""
        return replace(cls.of(list(game.teams.all())), is_forfeit=game.is_forfeit, rated=game.rated)

    @classmethod
    def of(cls, teams: Sequence[Team | StoredTeam | TeamResult]) -> "Outcome":
        """Without their stats."""
        scores = [team.score for team in teams if team.score is not None]
        sets = [list(team.sets) for team in teams if team.sets]
        return cls([team.rank or 1 for team in teams], scores if len(scores) == len(teams) else [], sets)

    @property
    def as_claim(self) -> dict[str, Any]:
        more = {"sets": self.sets, "stats": packed(self.stats)}
        return {"ranks": self.ranks, "scores": self.scores} | {
            key: each for key, each in more.items() if each
        }

    @property
    def as_arguments(self) -> dict[str, Any]:
        """For the services that take a result."""
        return {"ranks": self.ranks, "scores": self.scores, "sets": self.sets, "stats": self.stats}

    @property
    def standard(self) -> "Outcome":
        """With ranks such as 1, 1, 3, however they were given. An only team's says if it won or lost."""
        if len(self.ranks) == 1:
            return self
        return replace(self, ranks=[sorted(self.ranks).index(rank) + 1 for rank in self.ranks])

    def agrees_with(self, other: "Outcome") -> bool:
        """Leaving the score or the sets out is no disagreement."""
        details = ((self.scores, other.scores), (self.sets, other.sets))
        same_score = all(ours == theirs for ours, theirs in details if ours and theirs)
        is_alike = self.standard.ranks == other.standard.ranks and self.is_forfeit == other.is_forfeit
        return is_alike and same_score

    def adds_to(self, other: "Outcome") -> bool:
        has_more = (self.scores and not other.scores) or (self.sets and not other.sets)
        return self.agrees_with(other) and bool(has_more)

    def filled_from(self, other: "Outcome") -> "Outcome":
        """With whatever it leaves out that the other, which agrees with it, says."""
        stats = overlaid(other.stats, self.stats)
        return replace(self, scores=self.scores or other.scores, sets=self.sets or other.sets, stats=stats)

    def given_to(self, teams: Sequence[StoredTeam]) -> list[StoredTeam]:
        rows = zip_longest(teams, self.ranks, self.scores, self.sets)
        return [
            team._replace(rank=rank, score=score, sets=tuple(own or ())) for team, rank, score, own in rows
        ]


NOT_PLAYED = Outcome([], [])


def read_outcome(
    lobby: Lobby,
    ranks: Ranks,
    scores: Scores,
    played: bool = True,
    *,
    sets: Sets = (),
    stats: Counts | None = None,
) -> Outcome:
    """From ranks, scores, sets or several of them, checked as a game would be."""
    check_has_teams(lobby)
    if not played:
        return NOT_PLAYED
    if lobby.total:
        scores, sets = to_total(lobby.total, scores, sets), ()
    count, given = len(lobby.chances), [score for score in scores if score is not None]
    if not {len(ranks), len(scores), len(given)} <= {0, count}:
        what = "score" if len(ranks) in (0, count) else "result"
        message = "Give a {what} for each of the {count} {team}s."
        raise BadResult(message, code="missing_result", what=what, count=count)
    if len(sets) not in (0, count):
        raise Refusal(f"Give a list of sets for each of the {count} teams.", code="bad_sets", field="sets")
    counts = read_counts(lobby, stats or {}, [*chain(*lineup_of(lobby))])
    game = _as_game(lobby, ranks, given, sets, counts)
    return replace(Outcome.of(checked(game, high_score_wins=lobby.mode.high_score_wins).teams), stats=counts)


def to_total(total: int, scores: Scores, sets: Sets) -> Scores:
    """One side's score gives the other's. Two may add up to less, for a game that was cut short."""
    if any(sets):
        # A form that asks for sets has the points as an only set.
        scores = [score for own in sets for score in own]
    given = [score for score in scores if score is not None]
    if given and (sum(given) > total or min(given) < 0 or len(given) > 2):
        message = f"This game is to {total} points in all, so its scores cannot add up to more."
        raise Refusal(message, code="bad_total", field="scores")
    if len(given) != 1 or len(scores) > 2:
        return scores
    return [total - given[0] if score is None else score for score in [*scores, None][:2]]


def all_that_was_said(lobby: Lobby) -> list[Outcome]:
    """The report that waits, then what those who dispute it say instead."""
    if (report := lobby.waiting_report) is None:
        return []
    return [Outcome.reported(report), *claims_against(report)]


def claims_against(report: Report) -> list[Outcome]:
    return [Outcome.claimed(vote.claim) for vote in report.votes.all() if vote.claim]


def borne_out_by(said: Iterable[Outcome], outcome: Outcome) -> Outcome:
    """Naming only the winner keeps the score and the stats of those who said the same."""
    alike = [each for each in said if each.agrees_with(outcome)]
    for each in alike:
        if each.adds_to(outcome):
            outcome = outcome.filled_from(replace(each, stats={}))
    return replace(outcome, stats=overlaid(gathered(each.stats for each in alike), outcome.stats))


def with_reported_places(lobby: Lobby, ranks: list[int]) -> list[int]:
    """For someone who named only the winner: the other teams' places are those that the players gave."""
    winners = [rank == 1 for rank in ranks]
    alike = (each.ranks for each in all_that_was_said(lobby) if [rank == 1 for rank in each.ranks] == winners)
    return max(alike, key=lambda places: len(set(places)), default=ranks)


def _as_game(lobby: Lobby, ranks: Ranks, scores: Scores, sets: Sets, counts: Counts) -> GameResult:
    teams = tuple(
        TeamResult(
            tuple(seat.player.name for seat in team),
            rank,
            score,
            tuple(counts.get(seat.player_id, {}) for seat in team),
            tuple(own or ()),
        )
        for team, rank, score, own in zip_longest(seats_by_team(lobby), ranks, scores, sets)
    )
    if len(teams) == 1 and teams[0].rank is None:
        raise Refusal("Say whether everyone won or lost.", code="missing_result", field="teams")
    return GameResult(teams, rated=len(teams) > 1)


def teams_with(lobby: Lobby, outcome: Outcome) -> list[StoredTeam]:
    """Its seats; or of a stopped game, those who played it, with their stats and any score that fits."""
    lineup, report = lineup_of(lobby), getattr(lobby, "report", None)
    lines = unpacked(report.stats) if report and not outcome.is_forfeit else {}
    if report and (stopped := stopped_teams(report)):
        lines = overlaid(lines, lines_by_player(stopped))
        if not teams_changed(lobby, report):
            lineup = [list(team.players) for team in stopped]
            reached = [team.score or 0 for team in stopped]
            if not outcome.scores and ranks_from_scores(reached) == outcome.standard.ranks:
                outcome = replace(outcome, scores=reached)
    counts = overlaid(lines, outcome.stats)
    return outcome.given_to([StoredTeam(tuple(team), 1, None, ()).with_lines(counts) for team in lineup])


def stopped_teams(report: Report) -> list[StoredTeam]:
    """Without any player who has been removed since. They have no ranks yet."""
    if not report.stopped:
        return []
    teams = [StoredTeam(team["players"], 1, team["score"], team["stats"]) for team in report.stopped]
    present = player_names(report.lobby.league, [player for team in teams for player in team.players])
    lines = lines_by_player(teams)
    return [
        team._replace(players=tuple(filter(present.__contains__, team.players))).with_lines(lines)
        for team in teams
    ]


def teams_changed(lobby: Lobby, report: Report) -> bool:
    return list(map(sorted, report.lineup)) != list(map(sorted, lineup_of(lobby)))
