"""Why ratings moved, in words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from evenside.presenters.games import GameView, TeamView
from league.errors import some_of
from league.models import Mode
from league.numbers import format_number
from matchmaking.wishes.queries import rules_of
from ratings.models import Ladder
from ratings.queries.constants import SBIPR
from ratings.queries.ladders import load_forecaster
from ratings.systems.registry import create_system
from ratings.systems.transfer import NEWCOMER_GAMES, eased_mean

JOINT = "joint"
# Odds within this of a half are as good as even.
EVEN = 0.05
NAMES_LISTED = 5

_OWN_STATS = "SBIPR follows each player's own stats more than the result."
_SURER = "The shown rating is a cautious one, so it rises as the system grows surer of a player."
_LESS_SURE = "The shown rating is a cautious one, and this game added more doubt than it removed."
_LINKED = (
    "Every game also revises what earlier results and experience are worth, which can outweigh one result. "
    "So can a long break."
)
_PLACED = "A player who finishes their placement games starts again from their win rate."
# By system: why a winner can fall, and why a loser can rise.
_AGAINST_THE_RESULT = {
    JOINT: (_LINKED, _LINKED),
    SBIPR: (_OWN_STATS, _OWN_STATS),
    "trueskill": (_LESS_SURE, _SURER),
    "openskill": (_LESS_SURE, _SURER),
    "bayes": (_PLACED, _PLACED),
}
_SHIFTS = {
    JOINT: "This rating also moves when others play, and early in a league it can move far. Everyone is "
    "rated together, so each game revises what earlier results, experience and opinions are worth.",
    SBIPR: "This rating can shift when others play: it measures their stats against everyone else's.",
}


@dataclass(frozen=True)
class Explanation:
    # What was expected, and what happened.
    summary: str
    notes: list[str]
    # The first team's score less the second's, or the reverse where the low score wins.
    expected_margin: float | None = None


@dataclass(frozen=True)
class Easing:
    matched_as: float
    mean: float
    games_left: int


def explain_game(view: GameView, ladder: Ladder) -> Explanation | None:
    """None for a game that moved no rating, or whose teams have changed since it was rated."""
    rated, teams = view.rated, view.teams
    if rated is None or view.game.is_voided or not view.game.rated:
        return None
    if list(rated.odds) != [frozenset(team.player_ids) for team in teams]:
        return None
    expected, margin = rated.expectation.get("margin"), _margin(teams)
    if len(teams) > 2:
        summary, notes = _of_many(teams, rated.chances)
    elif expected is not None and margin is not None:
        summary = _by_margin(teams, expected, margin)
        notes = ["Ratings move by the surprise: the gap between what was expected and what happened."]
    else:
        summary, notes = _by_chance(teams, rated.chances)
    if ladder.system == SBIPR:
        notes = [_OWN_STATS]
    if ladder.system == JOINT and ladder.settings.get("stats", True) and any(view.counts.values()):
        notes.append("Each player's stats count too, beside those of the others in this game.")
    surprise = None if expected is None or margin is None else margin - expected
    notes += [note for note in _against_the_result(view, ladder, surprise) if note not in notes]
    if any(
        f"{team.chance or 0:.0%}" != f"{chance:.0%}"
        for team, chance in zip(teams, rated.chances, strict=True)
    ):
        notes.append("The chances shown with the teams are those given when the teams were made.")
    return Explanation(summary, notes, expected)


def why_it_shifts(ladder: Ladder) -> str:
    """Empty for a system in which only a player's own games move their rating."""
    return _SHIFTS.get(ladder.system, "")


def easing_of(mode: Mode, ladder: Ladder, player: int, games: int) -> Easing | None:
    """None unless the mode eases newcomers in, and the player is one."""
    if games >= NEWCOMER_GAMES or not rules_of(mode).ease_newcomers:
        return None
    system = load_forecaster(ladder, [player]).system
    return Easing(eased_mean(system, player, games), system.skill(player).mean, NEWCOMER_GAMES - games)


def _margin(teams: Sequence[TeamView]) -> float | None:
    """By how much the first of two teams won. The ranks say who did, whichever way the scores count."""
    first, second = teams[:2]
    if len(teams) > 2 or first.score is None or second.score is None:
        return None
    size = abs(first.score - second.score)
    if (size == 0) != (first.rank == second.rank):
        return None
    return size if first.rank < second.rank else -size


def _by_margin(teams: Sequence[TeamView], expected: float, margin: float) -> str:
    size = round(abs(expected), 1 if abs(expected) < 10 else 0)
    if not size:
        outcome = f"{_called(teams[margin < 0])} won by {_amount(margin)}" if margin else "it was drawn"
        return f"A level game was expected, and {outcome}."
    own = margin if expected > 0 else -margin
    outcome = f"{'won' if own > 0 else 'lost'} by {_amount(own)}" if own else "drew"
    return f"{_called(teams[expected < 0])} had been expected to win by {_amount(size)}, and {outcome}."


def _amount(margin: float) -> str:
    """Rounded, because 10.3 - 10.1 is not 0.2 to a computer."""
    return format_number(round(abs(margin), 6))


def _by_chance(teams: Sequence[TeamView], chances: Sequence[float]) -> tuple[str, list[str]]:
    drawn = teams[0].rank == teams[1].rank
    side = chances[1] > chances[0] if drawn else teams[1].rank < teams[0].rank
    summary = f"{_called(teams[side])} had been given {chances[side]:.0%}, and {teams[side].outcome}."
    if abs(chances[side] - 0.5) < EVEN:
        return summary, ["It could have gone either way."]
    if drawn:
        return summary, ["A draw counts in the underdog's favour."]
    if chances[side] > 0.5:
        return summary, ["An expected win moves ratings less than an upset."]
    return summary, ["An upset moves ratings more than an expected win."]


def _of_many(teams: Sequence[TeamView], chances: Sequence[float]) -> tuple[str, list[str]]:
    favourite = max(range(len(teams)), key=chances.__getitem__)
    best = min(range(len(teams)), key=lambda index: teams[index].rank)
    outcome = "won" if teams[best].outcome == "won" else "shared first place"
    summary = f"{_called(teams[best])} had been given {chances[best]:.0%}, and {outcome}."
    if f"{chances[favourite]:.0%}" != f"{chances[best]:.0%}":
        summary += f" The favourite was {_called(teams[favourite])}, at {chances[favourite]:.0%}."
    return summary, [
        "Every place counts: finishing higher than expected raises a rating, even without a win."
    ]


def _against_the_result(view: GameView, ladder: Ladder, surprise: float | None) -> Iterator[str]:
    """Winners who fell and losers who rose. `surprise` is how far the first team beat its expected margin."""
    system = create_system(ladder.system, ladder.settings)
    is_joint, has_stats = ladder.system == JOINT, any(team.stats for team in view.teams)
    for team, side in zip(view.teams, [1, *[-1] * (len(view.teams) - 1)], strict=True):
        won = team.outcome == "won"
        if not won and (team.outcome == "drew" or len(view.teams) > 2):
            continue
        direction = 1 if won else -1
        odd = [
            seat.name
            for seat in team.seats
            if seat.change and direction * round(seat.change.gain, system.decimals) < 0
        ]
        if not odd:
            continue
        reason = _AGAINST_THE_RESULT.get(ladder.system, ("", ""))[not won]
        if is_joint and surprise is not None and direction * side * surprise < 0:
            reason = "The game was closer than expected."
        elif is_joint and has_stats and system.settings.stats:
            reason = "Their own stats count too, and every game revises what earlier results are worth."
        moved = "won and went down" if won else "lost and went up"
        yield f"{some_of(odd, NAMES_LISTED)} {moved}. {reason}".strip()


def _called(team: TeamView) -> str:
    return team.names[0] if len(team.seats) == 1 else team.name
