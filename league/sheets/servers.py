"""What Counter-Strike servers report through MatchZy and Get5, as our games and stats."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeGuard

from league.errors import Refusal
from league.names import MAX_NAME_LENGTH, clean_name, name_key
from league.results import MAX_NUMBER, MAX_PLAYERS, GameResult, TeamResult, checked, ranks_from_scores
from league.sheets.limits import check_size
from league.sheets.problems import SheetRefusal, quoted
from league.sheets.roster import steam_id
from league.sheets.server_lineups import FULL_TEAM, ServerPlayer, who_played
from league.sheets.stats import is_known_stat, stat_name
from league.sheets.table import read_table
from league.stats import impossibility

# One map has a dozen rows.
MAX_CSV_BYTES = 2**20
_TEAMS = ("team1", "team2")
_LONGEST_MATCH_ID = 100
_SHARED_STATS = ("kills", "deaths", "assists", "damage", "headshot_kills", "rounds_played", "3k", "4k", "5k")
# Each is a sum of fields that only Get5 fills in. MatchZy sends 0 for some, which means unknown.
_GET5_STATS = {
    "flash_assists": ("flash_assists",),
    "first_kills": ("first_kills_t", "first_kills_ct"),
    "clutches_won": ("1v1", "1v2", "1v3", "1v4", "1v5"),
}
# Half of the rounds of a whole map. Any other level score with no winner was stopped on the way.
_DRAWN_AT = (12, 15)
_WINGMAN_DRAWN_AT = 8


@dataclass(frozen=True, slots=True)
class ServerEvent:
    # "map_result" or "round_end".
    kind: str
    # Unique only on the server that sent it, and only together with the map's number.
    match_id: str
    map_number: int
    scores: tuple[int, int]
    # Empty in MatchZy's results, and before Get5 0.14. Bots are left out.
    teams: tuple[tuple[ServerPlayer, ...], tuple[ServerPlayer, ...]]
    # 0 or 1 where Get5 names a winner. MatchZy is not believed, because it gives a draw to team 2.
    winner: int | None
    # Get5 says this of a draw, and of a match that an admin ended. An event's digest is of its repr.
    nobody_won: bool = field(default=False, repr=False)

    @property
    def ranks(self) -> list[int]:
        if self.winner is None:
            return ranks_from_scores(self.scores)
        return [1, 2] if self.winner == 0 else [2, 1]


@dataclass(frozen=True, slots=True)
class ServerGame:
    # Its players have their names on the server, made distinct; `steam_ids` has each name's id.
    result: GameResult
    steam_ids: Mapping[str, str]
    # For each team, by Steam id, the name of everyone who was ever on it.
    seen: tuple[Mapping[str, str], ...]
    # Those of its players whose stats could not be true, and were left out.
    impossible: tuple[str, ...]
    # Then its ranks only say who was ahead.
    is_stopped: bool


def parse_event(payload: object) -> ServerEvent | None:
    """The event in a server's JSON, or None for the many kinds that say nothing of the result."""
    event = _object(payload, "The event")
    if event.get("event") not in ("map_result", "round_end"):
        return None
    match_id = event.get("matchid")
    if (
        type(match_id) not in (int, str)
        or len(str(match_id)) > _LONGEST_MATCH_ID
        or not str(match_id).isprintable()
    ):
        raise _malformed("matchid", "a number or a short text")
    # MatchZy numbers its matches, and Get5 names them.
    is_get5 = isinstance(match_id, str)
    teams = [_object(event.get(key, {}), key) for key in _TEAMS]
    first, second = (
        _count(team.get("score", event.get(f"{key}_score")), f"The score of {key}")
        for key, team in zip(_TEAMS, teams, strict=True)
    )
    winner = _object(event.get("winner") or {}, "winner").get("team")
    return ServerEvent(
        event["event"],
        str(match_id),
        _count(event.get("map_number"), "map_number"),
        (first, second),
        (_players(teams[0], is_get5), _players(teams[1], is_get5)),
        _TEAMS.index(winner) if is_get5 and winner in _TEAMS else None,
        "winner" in event and winner not in _TEAMS,
    )


def map_game(events: Iterable[ServerEvent], *, wait: bool = True) -> ServerGame | None:
    """The game that one map's events make, in whatever order they came; None until there is enough.

    MatchZy has the players only in `round_end`, and the last round may come after the result. Servers do
    not retry, so once it is overdue pass `wait=False` to make do with the rounds there are.
    """
    in_order = sorted(events, key=lambda event: (event.kind == "map_result", sum(event.scores)))
    if not in_order or (result := in_order[-1]).kind != "map_result":
        return None
    if wait and not any(all(event.teams) and sum(event.scores) >= sum(result.scores) for event in in_order):
        return None
    listed = {sum(event.scores): event.teams for event in in_order if any(event.teams)}
    lineups = who_played(listed)
    if not all(lineups):
        return None
    names = _distinct_names(player for team in lineups for player in team)
    impossible = [player for team in lineups for player in team if not _is_possible(player, lineups)]
    # A team that forfeits may be ahead, and then the score says nothing about who is better.
    is_forfeit = result.scores[0] != result.scores[1] and result.ranks != ranks_from_scores(result.scores)
    teams = tuple(
        TeamResult(
            tuple(names[player.steam_id] for player in players),
            rank,
            None if is_forfeit else score,
            tuple({} if player in impossible else player.stats for player in players),
        )
        for players, rank, score in zip(lineups, result.ranks, result.scores, strict=True)
    )
    return ServerGame(
        checked(GameResult(teams)),
        {name: number for number, name in names.items()},
        tuple({p.steam_id: p.name for each in listed.values() for p in each[team]} for team in (0, 1)),
        tuple(names[player.steam_id] for player in impossible),
        result.nobody_won and not _is_a_draw(result.scores, max(map(len, lineups))),
    )


def abandoned_game(rounds: Sequence[ServerEvent]) -> ServerGame | None:
    """A map whose result never came. MatchZy says nothing when an admin ends a match."""
    last = max(rounds, key=lambda event: sum(event.scores), default=None)
    if last is None or not any(last.scores):
        return None
    played = map_game([*rounds, replace(last, kind="map_result", winner=None)], wait=False)
    return replace(played, is_stopped=True) if played else None


def read_matchzy_csv(data: bytes) -> dict[str, list[ServerPlayer]]:
    """One map's players by the name of their team. The file has no result, rounds or date."""
    check_size(len(data), MAX_CSV_BYTES, "bytes")
    table = read_table(data)
    ids, teams, names = (table.find(heading) for heading in ("steamid64", "team", "name"))
    if ids is None or teams is None or names is None:
        message = "This is not MatchZy’s CSV: it needs the columns steamid64, team and name."
        raise Refusal(message, code="not_matchzy_csv", field="file")
    maps = [table.columns[c] for c in map(table.find, ("matchid", "mapnumber")) if c is not None]
    if any(len(set(cells)) > 1 for cells in maps):
        raise Refusal(
            "The file has several maps. Attach each to its own game.", code="several_maps", field="file"
        )
    stats = {stat_name(h): table.numbers(c) for c, h in enumerate(table.header) if is_known_stat(h)}
    found: dict[str, list[ServerPlayer]] = {}
    problems, seen = [], set()
    for row, (line, cells) in enumerate(table.rows):
        if cells[teams] == "Spectator" or cells[ids] == "0":
            continue
        number = steam_id(cells[ids])
        values = {name: value for name, column in stats.items() if (value := column[row]) is not None}
        if not number or number in seen:
            message = f"{quoted(cells[ids])} is {'there twice' if number else 'not a whole Steam id'}."
            problems.append(table.problem(row, ids, message, "bad_id"))
        elif line in table.overlong_lines or not all(0 <= value <= MAX_NUMBER for value in values.values()):
            problems.append(table.problem(row, names, "This player’s stats are impossible.", "bad_number"))
        seen.add(number)
        found.setdefault(cells[teams], []).append(ServerPlayer(number, _usable(cells[names], number), values))
    if problems:
        raise SheetRefusal(problems)
    return found


def _players(team: Mapping[str, Any], is_get5: bool) -> tuple[ServerPlayer, ...]:
    listed = team.get("players") or []
    if not isinstance(listed, list) or len(listed) > MAX_PLAYERS:
        raise _malformed("players", f"a list of at most {MAX_PLAYERS}")
    players: dict[str, ServerPlayer] = {}
    for player in (_object(item, "A player") for item in listed):
        text = str(player.get("steamid"))
        if text.startswith("BOT") or text == "0":
            continue
        if not (number := steam_id(text)):
            raise _malformed("steamid", "a Steam id")
        given = player["stats"] if isinstance(player.get("stats"), dict) else {}
        sums = {stat_name(name): (name,) for name in _SHARED_STATS} | (_GET5_STATS if is_get5 else {})
        stats = {
            name: float(sum(given[part] for part in parts))
            for name, parts in sums.items()
            if all(_is_count(given.get(part)) for part in parts)
        }
        name = _usable(str(player.get("name") or ""), number)
        earlier = players[number].stats if number in players else {}
        # A stat that is no number, or has two values, is unknown: the event itself never comes again.
        agreed = {
            stat: value for stat, value in {**stats, **earlier}.items() if stats.get(stat, value) == value
        }
        players[number] = ServerPlayer(number, name, agreed)
    return tuple(players.values())


def _is_possible(player: ServerPlayer, lineups: Sequence[Sequence[ServerPlayer]]) -> bool:
    """By what holds in every game, and in Counter-Strike: a player dies once in a round at most."""
    stats, rounds = player.stats, player.stats.get("rounds", MAX_NUMBER)
    opponents = max(FULL_TEAM, *map(len, lineups))
    return (
        not impossibility(stats)
        and all(0 <= value <= MAX_NUMBER for value in stats.values())
        and stats.get("deaths", 0) <= rounds
        and stats.get("kills", 0) <= rounds * opponents
    )


def _is_a_draw(scores: tuple[int, int], team_size: int) -> bool:
    is_whole = scores[0] in _DRAWN_AT or (scores[0] == _WINGMAN_DRAWN_AT and team_size <= 2)
    return scores[0] == scores[1] and is_whole


def _usable(name: str, number: str) -> str:
    """A name on Steam may be blank or unprintable, and a game must not be lost for that."""
    with suppress(Refusal):
        return clean_name(name[: MAX_NAME_LENGTH - len(number) - 3])
    return number


def _distinct_names(players: Iterable[ServerPlayer]) -> dict[str, str]:
    names, taken = {}, set()
    for player in players:
        is_taken = name_key(player.name) in taken
        names[player.steam_id] = f"{player.name} ({player.steam_id})" if is_taken else player.name
        taken.add(name_key(names[player.steam_id]))
    return names


def _object(value: object, what: str) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise _malformed(what, "a JSON object")
    return value


def _count(value: object, what: str) -> int:
    if not _is_count(value):
        raise _malformed(what, "a whole number")
    return value


def _is_count(value: object) -> TypeGuard[int]:
    return type(value) is int and abs(value) <= MAX_NUMBER


def _malformed(what: str, wanted: str) -> Refusal:
    return Refusal(f"{what} must be {wanted}.", code="bad_event")
