"""The plays in an export of the BG Stats app, or in one of its .bgsplay files, as a games file."""

import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from math import inf
from typing import Any

from league.errors import Refusal
from league.names import name_key
from league.results import (
    ALL_LOST,
    ALL_WON,
    MAX_PLAYERS,
    TeamResult,
    check_ranks_follow_scores,
    ranks_from_scores,
)
from league.sheets.limits import MAX_JSON_BYTES, check_size
from league.sheets.problems import Skipped, on_lines, quoted
from league.sheets.table import Table
from league.sheets.text import find_encoding, text_lines
from league.sheets.writer import EVERYONE

Json = dict[str, Any]

_HEADER = ("game", "played_at", "team", "player", "rank", "score", "map")
# A play's `scoringSetting` overrules its game's: 0 leaves it to the game, and 1 to 3 are competitive.
_LOWEST_WINS = 2
_NO_POINTS = (3, 6)
_COOPERATIVE = (4, 5, 6)
_FIRST_WITHOUT_WINNER = 8
# A score is kept as typed, which may be a sum such as "12+7--2+".
_TERM = re.compile(r"([+-]?[+-]?)(\d{1,12}(?:[.,]\d{0,9})?)")
_SUM = re.compile(rf"{_TERM.pattern}(?:[+-]{_TERM.pattern})*[+-]?")


class _LeftOut(Exception):
    """Carries the reason why a play has no result to keep."""


@dataclass(frozen=True)
class _Side:
    names: list[str]
    won: bool
    # The app's own, or 0 where it has none.
    rank: int
    score: float | None


def read_bg_stats(data: bytes, *, high_score_wins: bool) -> Table:
    """A table whose line numbers count the plays, for a mode in which high or low scores win."""
    check_size(len(data), MAX_JSON_BYTES, "bytes of JSON")
    try:
        return _table(json.loads("".join(text_lines(data, find_encoding(data)))), high_score_wins)
    except json.JSONDecodeError as error:
        message = f"The file is JSON that is damaged or cut short, on line {error.lineno:,}. Export it again."
    except (AttributeError, KeyError, OverflowError, RecursionError, TypeError, ValueError):
        message = (
            "The file is JSON, but not an export of BG Stats, which lists players, games and plays. "
            "Give CSV, a workbook or PGN."
        )
    raise Refusal(message, code="not_a_sheet", field="file")


def _table(export: Json, high_score_wins: bool) -> Table:
    games = {game["id"]: game for game in export["games"]}
    players = _Players(export)
    rows: list[tuple[str, ...]] = []
    lines, without_scores = [], []
    skipped = defaultdict(list)
    for number, play in enumerate(export["plays"], 1):
        game = games.get(play.get("gameRefId"), {})
        try:
            sides, ranks = _result(play, game, players)
        except _LeftOut as reason:
            skipped[str(reason)].append(number)
            continue
        keeps_scores = _scores_fit(sides, ranks, high_score_wins)
        if not keeps_scores:
            without_scores.append(number)
        when, title = (str(text or "").strip() for text in (play.get("playDate"), game.get("name")))
        for team, (side, rank) in enumerate(zip(sides, ranks, strict=True), 1):
            score = f"{side.score:.12g}" if keeps_scores and side.score is not None else ""
            label = str(team) if len(sides) > 1 else EVERYONE
            rows += [(str(number), when, label, name, str(rank), score, title) for name in side.names]
            lines += [number] * len(side.names)
    # A title is worth a column only where it tells plays apart.
    header = _HEADER if len({row[-1] for row in rows}) > 1 else _HEADER[:-1]
    notices = ["Line numbers count the plays in the file."] if skipped or without_scores else []
    if without_scores:
        best = "highest" if high_score_wins else "lowest"
        notices.append(
            f"Where the {best} score did not win, only the places were kept ({on_lines(without_scores)})."
        )
    columns = tuple([row[column] for row in rows] for column in range(len(header)))
    return Table(
        header, columns, lines, tuple(Skipped(*item) for item in skipped.items()), notices=tuple(notices)
    )


class _Players:
    def __init__(self, export: Json) -> None:
        self._by_id = {player["id"]: player for player in export["players"]}
        seated = {
            seat.get("playerRefId") for play in export["plays"] for seat in play.get("playerScores", ())
        }
        self._namesakes = Counter(
            name_key(player.get("name") or "") for number, player in self._by_id.items() if number in seated
        )

    def name(self, seat: Json) -> str:
        player = self._by_id.get(seat.get("playerRefId"), {})
        name = (player.get("name") or "").strip()
        if any(json.loads(entry.get("metaData") or "{}").get("isNpc") for entry in (player, seat)):
            raise _LeftOut("a side was played by the game itself")
        if player.get("isAnonymous") or not name:
            raise _LeftOut("a player is anonymous")
        if self._namesakes[name_key(name)] > 1:
            raise _LeftOut(
                f"two players are called {quoted(name)}, so rename one in BG Stats and export again"
            )
        return name


def _result(play: Json, game: Json, players: _Players) -> tuple[list[_Side], list[int]]:
    seats, setting = play.get("playerScores", ()), play.get("scoringSetting") or 0
    if play.get("ignored"):
        raise _LeftOut("the play is ignored for statistics")
    if len(seats) < 2:
        raise _LeftOut("the play is solo")
    if len(seats) > MAX_PLAYERS:
        raise _LeftOut(f"the play has more than {MAX_PLAYERS} players")
    winners = sum(bool(seat.get("winner")) for seat in seats)
    is_split = 0 < winners < len(seats)
    # Games with a traitor are listed as cooperative, and plays of cooperative games often as competitive.
    is_cooperative = setting in _COOPERATIVE or bool(game.get("cooperative"))
    has_opponents = play.get("usesTeams") or setting not in (0, *_COOPERATIVE)
    if is_cooperative and is_split and not has_opponents:
        raise _LeftOut("the play is cooperative, but only some won")
    if play.get("incomplete") or setting >= _FIRST_WITHOUT_WINNER or not (winners or is_cooperative):
        raise _LeftOut("the play is incomplete or has no winner")
    sides = _sides(
        play, players, has_points=setting not in _NO_POINTS, together=is_cooperative and not is_split
    )
    if len(sides) == 1:
        return sides, [ALL_WON if winners else ALL_LOST]
    if not is_split and not _is_draw(sides):
        raise _LeftOut("everyone won")
    highest_wins = setting != _LOWEST_WINS if setting else bool(game.get("highestWins", True))
    return sides, _ranks(sides, highest_wins)


def _sides(play: Json, players: _Players, *, has_points: bool, together: bool) -> list[_Side]:
    teams = defaultdict(list)
    for position, seat in enumerate(play["playerScores"]):
        # Seats keep a team even in plays that use none.
        has_team = play.get("usesTeams") and seat.get("team") not in (None, "")
        team = str(seat["team"]) if has_team else position
        teams[EVERYONE if together else team].append(seat)
    sides = []
    for seats in teams.values():
        if len({bool(seat.get("winner")) for seat in seats}) > 1:
            raise _LeftOut("only a part of a team won")
        scores = {_score(seat.get("score")) for seat in seats} - {None}
        score = scores.pop() if has_points and len(scores) == 1 else None
        rank = min(int(seat.get("rank") or 0) for seat in seats)
        sides.append(_Side(list(map(players.name, seats)), bool(seats[0].get("winner")), rank, score))
    names = [name for side in sides for name in side.names]
    if len(set(names)) < len(names):
        raise _LeftOut("a player has two seats")
    return sides


def _score(typed: object) -> float | None:
    text = str(typed).replace(" ", "")
    if not _SUM.fullmatch(text):
        return None
    terms = ((-1) ** signs.count("-") * float(size.replace(",", ".")) for signs, size in _TERM.findall(text))
    return round(sum(terms), 9)


def _is_draw(sides: list[_Side]) -> bool:
    """Of a play that everyone won. A larger table that all won without points played together."""
    scores = {side.score for side in sides}
    return len(sides) > 1 and len(scores) == 1 and (len(sides) == 2 or None not in scores)


def _ranks(sides: list[_Side], highest_wins: bool) -> list[int]:
    """Those marked as winners come first. The rest follow by rank, or by score if scores gave the winners."""
    sign = -1 if highest_wins else 1
    behind = [sign * side.score for side in sides if side.score is not None]
    if all(side.rank for side in sides if not side.won):
        behind = [side.rank for side in sides]
    elif len(behind) < len(sides) or any(
        side.won and place > min(behind) for side, place in zip(sides, behind, strict=True)
    ):
        behind = [0] * len(sides)
    places = [-inf if side.won else place for side, place in zip(sides, behind, strict=True)]
    return ranks_from_scores(places, high_score_wins=False)


def _scores_fit(sides: list[_Side], ranks: list[int], high_score_wins: bool) -> bool:
    """A league stores no game in which a better score ranks level or lower."""
    teams = [TeamResult((), rank, side.score) for side, rank in zip(sides, ranks, strict=True)]
    try:
        check_ranks_follow_scores(teams, high_score_wins)
    except Refusal:
        return False
    return True
