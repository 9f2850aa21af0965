"""Who really played a map. A server also lists coaches, and anyone who sat on a side for a round."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

# A leaver or a substitute with less of the map than this had no real part in its result.
LEAST_SHARE = 1 / 5
# In fewer rounds, a real player may have done nothing yet.
TELLING_ROUNDS = 5
FULL_TEAM = 5


@dataclass(frozen=True, slots=True)
class ServerPlayer:
    steam_id: str
    name: str
    stats: Mapping[str, float]


Teams = Sequence[Sequence[ServerPlayer]]


@dataclass(frozen=True, slots=True)
class _Stay:
    """A player's time on the team that they spent longest on."""

    player: ServerPlayer
    team: int
    rounds: float

    @property
    def is_idle(self) -> bool:
        stats = self.player.stats
        return stats.get("kills") == 0 and not stats.get("assists") and not stats.get("damage")

    @property
    def is_coach(self) -> bool:
        """MatchZy wipes a coach's stats in each round, and then kills them. An idle player keeps dying."""
        stats = self.player.stats
        is_bystander = self.is_idle or (stats.get("kills") == 0 and self.rounds >= 2 * TELLING_ROUNDS)
        return is_bystander and stats.get("deaths", math.inf) <= 1


def who_played(listed: Mapping[int, Teams]) -> list[list[ServerPlayer]]:
    """From those whom the server listed after each number of rounds.

    Whoever played most of the map counts. A team that this leaves short is filled with those who played
    longest, so that a seat counts once, and leaving early escapes no loss.
    """
    stays = _stays(listed)
    teams = [[stay for stay in stays if stay.team == team] for team in (0, 1)]
    if not all(teams):
        return [[], []]
    length = max(stay.rounds for stay in stays)
    active = [[stay for stay in team if not (stay.is_idle or stay.is_coach)] for team in teams]
    if length >= TELLING_ROUNDS and all(active):
        teams = [[stay for stay in team if not stay.is_coach] for team in teams]
        # As many as the larger team had in a usual round.
        seats = max(math.ceil(sum(stay.rounds for stay in team) / length - 0.5) for team in active)
    else:
        seats = min(FULL_TEAM, *map(len, teams))
    return [_seated(team, max(seats, 1), length) for team in teams]


def _seated(team: Sequence[_Stay], seats: int, length: float) -> list[ServerPlayer]:
    chosen = [stay for stay in team if stay.rounds > length / 2 and not stay.is_idle]
    others = [stay for stay in team if stay not in chosen and stay.rounds >= length * LEAST_SHARE]
    others.sort(key=lambda stay: (-stay.rounds, stay.is_idle))
    chosen += others[: max(seats - len(chosen), 0)]
    return [stay.player for stay in team if stay in chosen]


def _stays(listed: Mapping[int, Teams]) -> list[_Stay]:
    rounds_on: dict[str, Counter[int]] = {}
    latest: dict[tuple[str, int], ServerPlayer] = {}
    previous = 0
    for played in sorted(listed):
        for team, players in enumerate(listed[played]):
            for player in players:
                # Rounds whose events were lost go to those who were there next.
                rounds_on.setdefault(player.steam_id, Counter())[team] += played - previous
                latest[player.steam_id, team] = player
        previous = played
    stays = []
    for steam_id, by_team in rounds_on.items():
        # Get5 goes on listing those who left, but counts their rounds. MatchZy gives everyone the map's.
        rounds = {
            team: min(count, latest[steam_id, team].stats.get("rounds", count))
            for team, count in by_team.items()
        }
        team = max(rounds, key=rounds.__getitem__)
        player = latest[steam_id, team]
        if player.stats.get("rounds", 0) > by_team.total():
            player = replace(player, stats={**player.stats, "rounds": float(by_team.total())})
        stays.append(_Stay(player, team, rounds[team]))
    return stays
