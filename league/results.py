"""A game's result as plain data, and the rules that every result obeys, whichever door it came through."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from itertools import pairwise
from operator import gt
from typing import Literal

from league.errors import Refusal
from league.names import name_key

MAX_TEAMS = 128
MAX_PLAYERS = 256
MAX_STATS = 64
MAX_RANK = 10_000
MAX_NUMBER = 1e12
MAX_SETS = 15
MAX_SET_SCORE = 999
# The ranks of a game's only team, whose players win or lose together.
ALL_WON, ALL_LOST = 1, 2

ResultWord = Literal["won", "drew", "lost"]


@dataclass(frozen=True, slots=True)
class TeamResult:
    players: tuple[str, ...]
    rank: int | None = None
    score: float | None = None
    # Empty, or one mapping for each player. A stat that is absent is unknown, not zero.
    stats: tuple[Mapping[str, float], ...] = ()
    # What it scored in each set. Its score is then the sets that it won.
    sets: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class GameResult:
    teams: tuple[TeamResult, ...]
    # As precise as its source: a day, a clock time in the league's zone (naive), or an instant (aware).
    played_at: date | datetime | None = None
    map: str = ""
    notes: str = ""
    rated: bool = True
    is_forfeit: bool = False

    @property
    def players(self) -> list[str]:
        """Team by team."""
        return [name for team in self.teams for name in team.players]

    @property
    def is_level(self) -> bool:
        return len({team.rank for team in self.teams}) == 1


@dataclass(frozen=True)
class Words:
    """What a door calls the parts of a result. These are the API's and the files'."""

    rank: str = "rank"
    team: str = "team"
    in_two_teams: str = "on both sides"
    # Of the teams, in order.
    names: Sequence[str] = ()


class BadResult(Refusal):
    """A refusal that a form can put in its own words. `about` numbers the teams `{one}` and `{other}`."""

    def __init__(self, template: str, *about: int, code: str, **facts: object) -> None:
        self.template, self.about, self.facts = template, about, facts
        super().__init__(self.worded(Words()), code=code, field="teams")

    def worded(self, words: Words) -> str:
        team = "Team" if self.template.startswith("{one}") else "team"
        names = (words.names[number - 1] if words.names else f"{team} {number}" for number in self.about)
        teams = dict(zip(("one", "other"), names, strict=False))
        return self.template.format(**vars(words), **teams, **self.facts)


def outcome(rank: int, ranks: Sequence[int]) -> ResultWord:
    """Sharing first place is a draw."""
    if rank > (min(ranks) if len(ranks) > 1 else ALL_WON):
        return "lost"
    return "won" if ranks.count(rank) == 1 else "drew"


def checked(game: GameResult, *, high_score_wins: bool = True) -> GameResult:
    """The game with every rank filled in, or a refusal that names what is wrong with it."""
    if is_together(game):
        _check_players([game.players])
    else:
        check_lineup([team.players for team in game.teams])
    game = replace(game, rated=False) if game.is_forfeit else game
    game = _with_sets_won(game, high_score_wins) if any(team.sets for team in game.teams) else game
    for team in game.teams:
        _check_numbers(team)
    if all(team.rank is not None for team in game.teams):
        check_ranks_follow_scores(game.teams, high_score_wins)
        return game
    if any(team.rank is not None for team in game.teams):
        raise BadResult("Give a {rank} for every {team}, or for none.", code="missing_rank")
    scores = [team.score for team in game.teams if team.score is not None]
    if len(scores) < len(game.teams):
        raise BadResult("Say who won: give every {team} a {rank} or a score.", code="missing_result")
    ranks = ranks_from_scores(scores, high_score_wins=high_score_wins)
    teams = tuple(replace(team, rank=rank) for team, rank in zip(game.teams, ranks, strict=True))
    return replace(game, teams=teams)


def is_together(game: GameResult) -> bool:
    """Everyone won or lost as one team. Saying that it is unrated tells this from a team left out."""
    return len(game.teams) == 1 and not game.rated and game.teams[0].rank in (ALL_WON, ALL_LOST)


def sets_won(first: Sequence[int], second: Sequence[int]) -> tuple[int, int]:
    """A level set, as when time ran out, is won by neither."""
    return sum(map(gt, first, second)), sum(map(gt, second, first))


def _with_sets_won(game: GameResult, high_score_wins: bool) -> GameResult:
    if len(game.teams) != 2 or not high_score_wins:
        raise Refusal("Sets are for two teams, where the high score wins.", code="bad_sets", field="teams")
    first, second = (team.sets for team in game.teams)
    if len(first) != len(second):
        raise Refusal("Give both teams' scores in every set.", code="bad_sets", field="teams")
    if len(first) > MAX_SETS or not all(0 <= score <= MAX_SET_SCORE for score in (*first, *second)):
        message = f"A game has at most {MAX_SETS} sets, with scores from 0 to {MAX_SET_SCORE}."
        raise Refusal(message, code="bad_sets", field="teams")
    won = sets_won(first, second)
    if any(team.score not in (None, own) for team, own in zip(game.teams, won, strict=True)):
        message = f"The sets come to {won[0]}–{won[1]}. Make that the score, or leave the score out."
        raise Refusal(message, code="sets_contradict_score", field="teams")
    teams = (
        replace(team, score=float(own)) if team.score is None else team
        for team, own in zip(game.teams, won, strict=True)
    )
    return replace(game, teams=tuple(teams))


def ranks_from_scores(scores: Sequence[float], *, high_score_wins: bool = True) -> list[int]:
    """Equal scores share a rank, and the next rank is skipped: 1, 1, 3."""
    best_first = sorted(scores, reverse=high_score_wins)
    return [best_first.index(score) + 1 for score in scores]


def check_size(teams: Sequence[Sequence[object]]) -> None:
    if len(teams) < 2:
        raise BadResult("A game needs at least two {team}s.", code="too_few_teams")
    check_largest(teams)


def check_largest(teams: Sequence[Sequence[object]]) -> None:
    if len(teams) > MAX_TEAMS or sum(map(len, teams)) > MAX_PLAYERS:
        message = f"A game has at most {MAX_TEAMS} teams and {MAX_PLAYERS} players."
        raise Refusal(message, code="game_too_large", field="teams")


def check_lineup(teams: Sequence[Sequence[str]]) -> None:
    check_size(teams)
    _check_players(teams)


def _check_players(teams: Sequence[Sequence[str]]) -> None:
    check_largest(teams)
    team_of: dict[str, int] = {}
    for number, names in enumerate(teams, 1):
        if not names:
            raise BadResult("{one} has no players.", number, code="empty_team")
        for name in names:
            key = name_key(name)
            if key in team_of:
                where = "twice in {one}" if team_of[key] == number else "{in_two_teams}"
                raise BadResult("{name} is " + where + ".", number, code="duplicate_player", name=name)
            team_of[key] = number


def check_number(value: float, what: str, *, field: str = "teams") -> None:
    # The size comes first: an integer too large for a float makes isnan raise.
    if abs(value) > MAX_NUMBER or math.isnan(value):
        message = f"{what} must be an ordinary number, no larger than {MAX_NUMBER:,.0f}."
        raise Refusal(message, code="bad_number", field=field)


def _check_numbers(team: TeamResult) -> None:
    if team.rank is not None and not 1 <= team.rank <= MAX_RANK:
        raise BadResult("A {rank} runs from 1 (the winner) to {last:,}.", code="bad_rank", last=MAX_RANK)
    if team.score is not None:
        check_number(team.score, "A score")
    for name, line in zip(team.players, team.stats, strict=bool(team.stats)):
        if len(line) > MAX_STATS:
            raise Refusal(f"A player has at most {MAX_STATS} stats.", code="too_many_stats", field="teams")
        for stat, value in line.items():
            check_number(value, f"{name}'s {stat}")


def check_ranks_follow_scores(teams: Sequence[TeamResult], high_score_wins: bool) -> None:
    """Level scores may still have a winner (a tie-break), but a better score never ranks level or lower."""
    sign = -1 if high_score_wins else 1
    scored = sorted(
        (sign * team.score, team.rank or 0, number)
        for number, team in enumerate(teams, 1)
        if team.score is not None
    )
    for (better, rank, number), (worse, next_rank, next_number) in pairwise(scored):
        if better < worse and rank >= next_rank:
            raise BadResult(
                "The {rank}s contradict the scores: {one} scored {better:g} and {other} scored {worse:g}, "
                "and the {winning} score wins.",
                number,
                next_number,
                code="ranks_contradict_scores",
                better=sign * better,
                worse=sign * worse,
                winning="high" if high_score_wins else "low",
            )
