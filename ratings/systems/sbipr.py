"""SBIPR as a live ladder: ratings from stats, and odds from the gap between the teams' SBATR."""

import json
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ratings.sbipr.features import stat_totals, term_rates
from ratings.sbipr.lines import WINDOW, Array, compact, match_lines, pack_lines, to_lines, unpack_lines
from ratings.sbipr.presets import PRESETS
from ratings.sbipr.profiles import Profile, build_profiles
from ratings.sbipr.recipe import parse_recipe
from ratings.sbipr.scores import Yardstick, score_against, score_league
from ratings.sbipr.slope import Slope
from ratings.sbipr.team import sbatr
from ratings.systems.base import Lineup, Match, RatingSystem, Skill
from ratings.systems.pairs import everyone_in
from ratings.systems.settings import setting
from ratings.systems.transfer import NEWCOMER_GAMES

MIDDLE, HIGHEST = 50.0, 100.0
# About the standard deviation of SBIPR in the published profiles.
SPREAD = 25.0
# Up to this many players, re-ranking everyone costs little more than re-ranking one game's.
SMALL_LEAGUE = 32
# A larger league is re-ranked this often while its history doubles, so no yardstick is over 3% out of date.
REFRESHES_A_DOUBLING = 32
# A replay re-ranks hundreds of times, so it turns to the grid sooner than a single ranking does.
EXACT_LIMIT = 200
# Players whose lines are summed at once. A large league's all together would take hundreds of megabytes.
BATCH = 100


@dataclass(frozen=True)
class SbiprSettings:
    recipe: Mapping[str, Any] | None = setting(None, "Stats and weights (Counter-Strike's if left empty)")

    def __post_init__(self) -> None:
        parse_recipe(self.recipe)


@dataclass(slots=True)
class _Record:
    rating: float
    # A first guess or a rating carried over, which fades as the player's own games come in.
    guess: float | None
    # Left packed until the player plays: a refresh loads everyone, and changes nobody else's lines.
    lines: Array | str
    # For each line, why its stats were left out, or "".
    faults: list[str]
    # The lines' term rates, once worked out, so that a refresh need not go through everyone's lines.
    rates: Array | None = None

    @property
    def games(self) -> int:
        return len(self.faults)


class Sbipr(RatingSystem[SbiprSettings]):
    title = "SBIPR"
    summary = (
        "Rates each player's own stats against everyone else's, from 0 to 100, with a grade from A to G."
    )
    settings_class = SbiprSettings
    presets = {name: {"recipe": recipe} for name, recipe in PRESETS.items()}

    def __init__(self, settings: SbiprSettings) -> None:
        super().__init__(settings)
        self.recipe = parse_recipe(settings.recipe)
        self._records: dict[int, _Record] = {}
        self._games = 0
        self._headcount = 0
        self._slope = Slope()
        self._yardstick = Yardstick(np.full(len(self.recipe.terms), np.nan), {})

    @property
    def scale(self) -> tuple[float, float]:
        return MIDDLE, SPREAD

    @property
    def decimals(self) -> int:
        return 1

    def skill(self, player: int) -> Skill:
        rating = self._rating(player)
        return Skill(rating, rating, 0.0)

    def profiles(self, players: Collection[int]) -> dict[int, Profile]:
        """The profile of each of these players who has played. Needs only the shared state and theirs."""
        played = [player for player in players if player in self._records and self._records[player].games]
        if not played:
            return {}
        records = [self._records[player] for player in played]
        lines, counts = self._stacked(records)
        scores = score_against(self.recipe, term_rates(self.recipe, lines, counts), self._yardstick)
        left_out = [[fault for fault in record.faults if fault] for record in records]
        found = build_profiles(self.recipe, scores, stat_totals(self.recipe, lines, counts), left_out)
        return dict(zip(played, found, strict=True))

    def win_chances(self, lineup: Lineup) -> list[float]:
        return self._slope.chances(self._strengths(lineup))

    def update(self, match: Match) -> Collection[int]:
        """
        1. Learn the slope from the ratings as they stood before the game.
        2. Add each player's line, dropping any that falls out of the window.
        3. If a refresh is due, measure everyone against each other. If not, measure the game's players
           against the league as it was at the last refresh.
        """
        self._slope = self._slope.after(self._strengths(match.lineup), [side.rank for side in match.sides])
        players = everyone_in(match)
        lines, faults = match_lines(self.recipe, match)
        lines = compact(lines)
        for row, player in enumerate(players):
            if player not in self._records:
                self._records[player] = self._fresh(None)
            record = self._records[player]
            self._headcount += record.games == 0
            record.lines = np.concatenate([self._lines(record)[1 - WINDOW :], lines[row : row + 1]])
            record.faults = [*record.faults[1 - WINDOW :], faults.get(row, "")]
            record.rates = None

        refresh = self.needs_everyone(1)
        self._games += 1
        if refresh:
            players = sorted(player for player, record in self._records.items() if record.games)
        records = [self._records[player] for player in players]
        rates = self._rates(records)
        if refresh:
            scores, self._yardstick = score_league(self.recipe, rates, EXACT_LIMIT)
        else:
            scores = score_against(self.recipe, rates, self._yardstick)
        for record, sbipr in zip(records, scores.sbipr.tolist(), strict=True):
            record.rating = _blended(sbipr, record.guess, record.games)
        return players

    def needs_everyone(self, games: int) -> bool:
        interval = 1 << max(0, (self._games // REFRESHES_A_DOUBLING).bit_length() - 1)
        until_refresh = 1 if self._headcount <= SMALL_LEAGUE else interval - self._games % interval
        return games >= until_refresh

    def start(self, player: int, mean: float, uncertainty: float | None = None) -> None:
        self._records[player] = self._fresh(min(max(mean, 0.0), HIGHEST))

    def widen(self, share: float) -> None:
        """SBIPR has no uncertainty to widen."""

    def dump_player(self, player: int) -> Any:
        if (record := self._records.get(player)) is None:
            return None
        lines = record.lines if isinstance(record.lines, str) else pack_lines(record.lines)
        return [record.rating, record.guess, lines, list(record.faults)]

    def load_player(self, player: int, state: Any) -> None:
        self._records[player] = _Record(*state)

    def dump_shared(self) -> bytes:
        return json.dumps([self._games, self._headcount, self._slope, self._yardstick.dump()]).encode()

    def load_shared(self, state: bytes) -> None:
        if state:
            self._games, self._headcount, slope, yardstick = json.loads(state)
            self._slope, self._yardstick = Slope(*slope), Yardstick.load(yardstick)

    def _fresh(self, guess: float | None) -> _Record:
        return _Record(_blended(math.nan, guess, 0), guess, compact(to_lines(self.recipe, [])), [])

    def _lines(self, record: _Record) -> Array:
        return unpack_lines(self.recipe, record.lines) if isinstance(record.lines, str) else record.lines

    def _stacked(self, records: Sequence[_Record]) -> tuple[Array, list[int]]:
        lines = np.concatenate([self._lines(record) for record in records], dtype=float)
        return lines, [record.games for record in records]

    def _rates(self, records: Sequence[_Record]) -> Array:
        unknown = [record for record in records if record.rates is None]
        for first in range(0, len(unknown), BATCH):
            batch = unknown[first : first + BATCH]
            for record, rates in zip(batch, term_rates(self.recipe, *self._stacked(batch)), strict=True):
                record.rates = rates
        return np.array([record.rates for record in records])

    def _rating(self, player: int) -> float:
        return self._records[player].rating if player in self._records else MIDDLE

    def _strengths(self, lineup: Lineup) -> list[float]:
        return [sbatr(map(self._rating, team)) for team in lineup]


def _blended(sbipr: float, guess: float | None, games: int) -> float:
    if math.isnan(sbipr):
        return MIDDLE if guess is None else guess
    if guess is None or games >= NEWCOMER_GAMES:
        return sbipr
    return guess + (sbipr - guess) * games / NEWCOMER_GAMES
