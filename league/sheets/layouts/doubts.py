"""Tests the games that were read against what a group's games are like. What is unlike is a question."""

import math
import re
from collections import Counter
from itertools import product

from league.errors import some_of
from league.numbers import is_number
from league.results import GameResult
from league.sheets.dates import is_date
from league.sheets.layouts.columns import Column, passes
from league.sheets.layouts.headings import is_heading
from league.sheets.layouts.plan import NEARLY_ALL, TELLING_GAMES, Plan
from league.sheets.layouts.reading import Reading
from league.sheets.layouts.roles import OWN_ROLES, RESULT_ROLES, ROW_ROLES, SEAT_ROLES, SIDE_ROLES
from league.sheets.layouts.scores import score_pairs
from league.sheets.problems import quoted
from league.sheets.words import fold

# Twice may be chance.
_HABIT = 3
_NAMES_SHOWN = 3
_GAMES_TO_COMPARE = 400
_NO_NAMES = {
    "win",
    "won",
    "loss",
    "lost",
    "draw",
    "winner",
    "winners",
    "loser",
    "losers",
    "total",
    "true",
    "false",
    "tbd",
    "tba",
    "tbc",
}
_HOLDS_MORE = re.compile(
    r"(?:^|[\s(])\d+\s?[-–:]\s?\d+(?:$|[\s)])|\s(?:vs\.?|beat)\s|^[&+] |&$|=\s*\[|^#\S+[!?]$"
)
_NAME_AND_ENDING = re.compile(r"(.+?)\s*(\*|\([WL]\)|(?<=\s)[a-zß-ÿ]{3,})")
_NAME_AND_MORE = re.compile(r"(.+?)\s*[-(:].+")


def fixed_scores(plan: Plan) -> list[Column]:
    """The score's columns, if the score is the same in every game."""
    columns = plan.having("scores", "score", "side_score") or plan.having("loser_score")
    is_fixed = all(len(set(column.filled)) == 1 and len(column.filled) >= _HABIT for column in columns)
    return columns if is_fixed and not _is_a_mark(columns) else []


def _is_a_mark(columns: list[Column]) -> bool:
    """1-0 in every row only says that the first side is the winner."""
    return [column.words for column in columns] in ([["1-0"]], [["1"], ["0"]], [["0"]])


def check_names(reading: Reading) -> None:
    plan = reading.plan
    if plan.choices.odd_names == "keep":
        return
    seats = plan.having(*SEAT_ROLES, *ROW_ROLES)
    odd = _unlike_names(reading, seats)
    theirs = {index for index, game in enumerate(reading.games) if odd and odd.keys() & game.players}
    is_rare = len(theirs) <= len(reading.games) / 3
    if odd and is_rare and plan.choices.odd_names == "skip":
        reading.leave_out(theirs, "a name in it is no player")
    elif odd:
        shown = some_of([quoted(name) for name in odd], _NAMES_SHOWN)
        verb, line = "Is" if len(odd) == 1 else "Are", reading.lines[min(theirs)]
        text = f"{verb} {shown} (line {line}) really who played?"
        answers = {"skip": "no, leave out those games"} if is_rare else {}
        plan.ask("odd_names", text, **answers, keep="yes, that is who played")
    elif not plan.is_chosen(seats) and (text := _strangers(reading, seats)):
        plan.ask("odd_names", text, keep="yes, that is who played")


def check_winners(reading: Reading) -> None:
    plan, games = reading.plan, reading.games
    if plan.choices.same_winner or plan.is_asking("winner", "numbers", "unused_results", "fixed_score"):
        return
    decided = [game for game in games if not game.is_level]
    if len(games) >= _HABIT + 1 and not decided:
        found = "every game is a draw"
    elif _are_telling(decided) and (winner := _only_winner(plan, decided)):
        found = f"{winner} never loses in {len(games):,} games"
    else:
        return
    where = plan.named(plan.having(*RESULT_ROLES, *OWN_ROLES) or plan.having(*SEAT_ROLES))
    text = f"Going by {where}, {found}. Is that right? If not, say where the players and the result are."
    plan.ask("same_winner", text, keep="yes, that is right")


def _are_telling(games: list[GameResult]) -> bool:
    """The more sides a game has, the fewer games it takes to rule out chance."""
    return math.prod(len(game.teams) for game in games[1:TELLING_GAMES]) >= 2 ** (TELLING_GAMES - 1)


def only_rises(column: Column) -> bool:
    """As a running total does."""
    numbers = [number for number in column.numbers if number is not None]
    return len(set(numbers)) >= TELLING_GAMES and numbers == sorted(numbers)


def _unlike_names(reading: Reading, seats: list[Column]) -> dict[str, None]:
    """Numbers, dates, scores, headings, and cells that hold more than names."""
    plan = reading.plan
    played = Counter(name for game in reading.games for name in game.players)
    owned = plan.having(*OWN_ROLES)
    # Red and White are people's names too.
    titles = {
        fold(c.title) for c in plan.columns if c.heading.concepts and is_heading(c.title) and c not in owned
    }
    numbers = [name for name in played if is_number(name)]
    odd = [name for name in played if fold(name) in titles or _is_no_name(name)]
    if not any(column.heading.says("id") for column in seats):
        # A "1337" who keeps playing among real names has a nickname.
        odd += [name for name in numbers if played[name] < _HABIT or len(numbers) > 1]
    parts = {name: found[1] for name in played if (found := _NAME_AND_MORE.fullmatch(name))}
    if len(parts) >= NEARLY_ALL * len(played) and len(parts) > _HABIT * len(set(parts.values())) > _HABIT:
        # A few people, each with many heroes or decks after their name.
        odd += parts
    # The same mark or word after several players' names, as in "Ana*" or "Bo verliert".
    endings = {
        name: found[2]
        for name in played
        if (found := _NAME_AND_ENDING.fullmatch(name)) and found[1] in played
    }
    counts = Counter(endings.values())
    odd += [name for name, ending in endings.items() if counts[ending] >= _HABIT]
    return dict.fromkeys(odd)


def _is_no_name(name: str) -> bool:
    is_figure = not is_number(name) and (passes(score_pairs, name) or is_date(name))
    return is_figure or fold(name) in _NO_NAMES or bool(_HOLDS_MORE.search(name))


def _strangers(reading: Reading, seats: list[Column]) -> str:
    """A group's players come again and again, and in different seats. Labels and remarks do not."""
    plan, games = reading.plan, reading.games[:_GAMES_TO_COMPARE]
    if len(games) < TELLING_GAMES or plan.diarist:
        return ""
    named = [c for c in plan.having(*SIDE_ROLES) if len(c.filled) >= TELLING_GAMES]
    texts = named + plan.free("text")
    # Headings are believed unless other columns do what players' columns should.
    is_mixing = any(seat.names & other.names for seat, other in product(named, texts) if other is not seat)
    for column in named:
        is_vouched = column.heading.says("player", "position", "team", "name") or (
            is_heading(column.title) and not is_mixing
        )
        side = set().union(*(other.names for other in named if plan.role(other) == plan.role(column)))
        others = set().union(*(other.names for other in named if plan.role(other) != plan.role(column)))
        if others and len(column.names) > 1 and not side & others and not is_vouched:
            shown = some_of([quoted(cell) for cell in dict.fromkeys(column.filled)], _NAMES_SHOWN)
            return f"Nobody in {plan.named([column])} is ever on another side. Did {shown} really play?"
    losers = [{name for team in game.teams if team.rank != 1 for name in team.players} for game in games]
    if named and all(len(names) > 1 for names in losers) and (always := set.intersection(*losers)):
        return f"{quoted(min(always))} is in every game, and never wins. Is that really a player?"
    seated = [name for game in games for name in game.players]
    if len(set(seated)) == len(seated) and not all(is_heading(column.title) for column in seats):
        return f"Nobody in {plan.named(seats)} plays twice. Is that really who played?"
    return ""


def _only_winner(plan: Plan, games: list[GameResult]) -> str:
    if plan.having(*OWN_ROLES):
        winners = {team.players for game in games for team in game.teams if team.rank == 1}
        return quoted(" and ".join(winners.pop())) if len(winners) == 1 else ""
    # Where the winner is named, it is no wonder that the same column always has them.
    if not plan.having("players", "lineup") or plan.having("winners", "winner") or plan.diarist:
        return ""
    is_explained = (
        plan.first_side_won or not plan.having(*RESULT_ROLES) or _is_a_mark(plan.having("score", "scores"))
    )
    # As "win" between the two sides of every row.
    is_explained = is_explained or any(len(c.words) == 1 and not c.title for c in plan.having("outcome"))
    for side, name in enumerate(("the first side", "the second side")):
        if not is_explained and all(game.teams[side].rank == 1 for game in games):
            return name
    return ""
