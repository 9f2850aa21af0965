"""What people type into a command's options."""

import re
from collections.abc import Sequence

from evenside.presenters.counting import asks_for_sets
from evenside.presenters.discord.messages import plain
from league.errors import Refusal, listed
from league.models import League, Mode, Player
from league.names import name_key
from league.numbers import parse_number
from league.queries.name_lists import listed_players
from league.results import ALL_LOST, ALL_WON, sets_won

DRAW, NOT_PLAYED, US, THEM = "draw", "not played", "us", "them"

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
# A dash parts two scores only after a digit, so that "-3 - -5" keeps its signs.
_BETWEEN_SCORES = re.compile(r"(?<=[0-9])(?:\s*[–:,]\s*|\s*-\s+|-|\s+)")
_SET = re.compile(r"([0-9]{1,3})\s*[-–:/]\s*([0-9]{1,3})")
# A lone "2-1" counts the sets that were won, where a lone "11-7" is the one set.
MOST_SETS_WON = 3


def as_reference(text: str) -> str:
    return _MENTION.sub(r"discord:\1", text.strip())


def players_in(league: League, text: str) -> tuple[list[Player], list[str]]:
    """Those in a list of names and @mentions, and lines of small print on what else it held."""
    players, notices = listed_players(league, _MENTION.sub(r",discord:\1,", text))
    return players, [f"-# {plain(notice)}" for notice in notices]


def read_tiers(text: str) -> list[tuple[str, float | None]]:
    tiers = []
    for part in [] if name_key(text) == "none" else filter(str.strip, text.split(",")):
        name, colon, floor = part.partition(":")
        number = parse_number(floor.strip(), ".") if colon else None
        if colon and number is None:
            raise Refusal(
                "Give tiers such as “Bronze, Silver: 1400, Gold: 1600”.", code="bad_tiers", field="set"
            )
        tiers.append((name, number))
    return tiers


def read_ranks(names: Sequence[str], text: str, own_team: int | None) -> list[int]:
    """From the winner or the finishing order. The teams that it leaves out share the last place."""
    if (teams := len(names)) == 1:
        if name_key(text) not in (US, THEM):
            raise Refusal(
                "Say “us” if you all won, or “them” if you all lost.", code="missing_result", field="winner"
            )
        return [ALL_WON if name_key(text) == US else ALL_LOST]
    if name_key(text) == DRAW:
        return [1] * teams
    numbers = {name_key(name): number for number, name in enumerate(names, 1)}
    numbers |= {str(number): number for number in range(1, teams + 1)}
    if own_team:
        numbers |= {US: own_team} | ({THEM: 3 - own_team} if teams == 2 else {})
    order = [numbers.get(name_key(word)) for word in text.split(",")]
    if None in order or len(set(order)) < len(order):
        choices = listed([*names[:4], DRAW, NOT_PLAYED], "or")
        raise Refusal(f"Say who won: {choices}.", code="missing_result", field="winner")
    return [order.index(team) + 1 if team in order else len(order) + 1 for team in range(1, teams + 1)]


def read_sets(mode: Mode, text: str, ranks: list[int], own_team: int | None) -> list[list[int]]:
    """Each team's, or nothing if the text is not sets. Whoever won more of them is the winner.

    Where they are level the winner's scores come first, or in a draw the caller's own.
    """
    pairs = [(int(one), int(other)) for one, other in _SET.findall(text)]
    if len(ranks) != 2 or not pairs or _SET.sub("", text).strip(" ,;"):
        return []
    if len(pairs) == 1 and not (asks_for_sets(mode) and max(pairs[0]) > MOST_SETS_WON):
        return []
    sets = [list(own) for own in zip(*pairs, strict=True)]
    won, lost = sets_won(*sets)
    first = ranks.index(1) + 1 if ranks[0] != ranks[1] else own_team or 1
    return sets if (won >= lost) == (first == 1) else sets[::-1]


def read_scores(text: str, ranks: list[int], *, high_score_wins: bool) -> list[float]:
    """In the order of the teams. The winner gets the best, so "13-7" and "7-13" mean the same."""
    if not text:
        return []
    scores = [score for part in _BETWEEN_SCORES.split(text) if (score := parse_number(part, ".")) is not None]
    if not len(scores) == len(_BETWEEN_SCORES.split(text)) == len(ranks):
        raise Refusal(f"Give {len(ranks)} scores, such as 13-7.", code="bad_number", field="score")
    best_first = sorted(range(len(ranks)), key=ranks.__getitem__)
    score_of = dict(zip(best_first, sorted(scores, reverse=high_score_wins), strict=True))
    return [score_of[team] for team in range(len(ranks))]
