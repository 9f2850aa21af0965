"""How the league treated each player, and what chance does not explain."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from matchmaking.analysis.fairness.flags import KINDS, Flag
from matchmaking.analysis.fairness.partners import has_fixed_teams, notable_pairs
from matchmaking.analysis.fairness.tally import Tally, tally
from matchmaking.analysis.records import GameRecord, favourite_chance

# Within two points of level, or of the best split, nobody has the weaker side in any way that matters.
SLIGHT = 0.02
MOST_PARTNERS = 5


@dataclass(frozen=True, slots=True)
class Partner:
    player: int
    shared_games: int
    together: int


@dataclass(frozen=True, slots=True)
class PlayerFigures:
    player: int
    games: int
    # Before their latest game.
    rating: float | None
    weaker_side: int
    stronger_side: int
    # Games with one winner. Wins, expected wins and the win rate count only these.
    decided: int
    wins: int
    expected_wins: float
    win_rate: float | None
    benched: int
    expected_benched: float
    waits: int
    seconds_waited: float
    always_with: tuple[Partner, ...]
    never_with: tuple[Partner, ...]
    flags: tuple[Flag, ...]
    # Of `weaker_side`, the games whose teams could have been closer, and what luck alone would give.
    avoidably_weaker: int
    expected_weaker: float

    @property
    def is_flagged(self) -> bool:
        """For something that everyone may see. No count or order may give a private flag away."""
        return any(not KINDS[flag.code].private for flag in self.flags)


def player_figures(records: Sequence[GameRecord]) -> list[PlayerFigures]:
    """Everyone who played or sat out: the flagged first, then the most active."""
    if not records:
        return []
    counts, fixed_teams = _Counts(records), has_fixed_teams(records)
    flags = defaultdict(list)
    for node, flag in counts.flags(fixed_teams):
        flags[int(counts.players[node])].append(flag)
    partners: dict[tuple[int, bool], list[Partner]] = defaultdict(list)
    for pair in notable_pairs(records, counts.players, flag=not fixed_teams):
        always = 2 * pair.together > pair.shared_games
        for player, other in ((pair.first, pair.second), (pair.second, pair.first)):
            if len(partners[player, always]) < MOST_PARTNERS:
                partners[player, always].append(Partner(other, pair.shared_games, pair.together))
                if pair.flagged:
                    code = "always_with" if always else "never_with"
                    flags[player].append(Flag(code, pair.together, pair.shared_games, other=other))
    figures = [
        PlayerFigures(
            player=player,
            games=int(counts.games[node]),
            rating=float(counts.rating[node]) if counts.games[node] else None,
            weaker_side=int(counts.weaker[node]),
            stronger_side=int(counts.stronger[node]),
            decided=(decided := int(counts.wins.trials[node])),
            wins=int(counts.wins.hits[node]),
            expected_wins=float(counts.wins.expected[node]),
            win_rate=float(counts.wins.hits[node] / decided) if decided else None,
            benched=int(counts.bench.hits[node]),
            expected_benched=float(counts.bench.expected[node]),
            waits=int(counts.long_waits.trials[node]),
            seconds_waited=float(counts.seconds_waited[node]),
            always_with=tuple(partners[player, True]),
            never_with=tuple(partners[player, False]),
            flags=tuple(flags[player]),
            avoidably_weaker=int(counts.sides.hits[node]),
            expected_weaker=float(counts.sides.expected[node]),
        )
        for node, player in enumerate(counts.players.tolist())
    ]
    return sorted(figures, key=lambda figure: (not figure.is_flagged, -figure.games))


class _Counts:
    """Arrays with an entry for each of `players`."""

    def __init__(self, records: Sequence[GameRecord]) -> None:
        seated = np.array([player for record in records for team in record.teams for player in team])
        others = [player for record in records for player in (*record.bench, *record.waits)]
        self.players = np.unique(np.r_[seated, np.array(others, int)])
        who, count = np.searchsorted(self.players, seated), len(self.players)
        bench_shares = _bench_shares(records)
        by_team = np.array(list(_team_rows(records, bench_shares)))
        columns = np.repeat(by_team, by_team[:, 0].astype(int), axis=0).T
        _, chance, equal_chance, won, decided, side, avoidable, weak_share, present_share = columns
        self.games = np.bincount(who, minlength=count)
        self.weaker, self.stronger = np.bincount(who, side < 0, count), np.bincount(who, side > 0, count)
        self.sides = tally(who, count, side < 0, weak_share, (side != 0) & (avoidable > 0))
        self.wins = tally(who, count, won, chance, decided > 0)
        self.win_rates = tally(who, count, won, equal_chance, decided > 0)

        ratings = np.array([rating for record in records for team in record.ratings for rating in team])
        last_seat = np.zeros(count, int)
        np.maximum.at(last_seat, who, np.arange(len(who)))
        self.rating = ratings[last_seat]
        self.usual_rating = np.bincount(who, ratings, count) / np.maximum(self.games, 1)
        self.quartiles = np.quantile(self.usual_rating[who], [0.25, 0.75])

        benched = np.searchsorted(self.players, [player for record in records for player in record.bench])
        shares = np.repeat(bench_shares, [len(record.bench) for record in records])
        sat_out = np.r_[np.zeros(len(who)), np.ones(len(benched))]
        bench_chance = np.r_[present_share, shares]
        self.bench = tally(np.r_[who, benched], count, sat_out, bench_chance, bench_chance > 0)

        waiter = np.searchsorted(self.players, [player for record in records for player in record.waits])
        seconds = np.array([wait for record in records for wait in record.waits.values()])
        long = seconds > (np.median(seconds) if len(seconds) else 0)
        self.seconds_waited = np.bincount(waiter, seconds, count)
        self.long_waits = tally(waiter, count, long, np.full(len(long), long.sum() / max(len(long), 1)))

    def flags(self, fixed_teams: bool) -> Iterator[tuple[int, Flag]]:
        """Where teams are fixed nobody is dealt a side, so the weaker side is no grievance."""
        low, high = self.usual_rating < self.quartiles[0], self.usual_rating > self.quartiles[1]
        checks: list[tuple[str, Tally, np.ndarray]] = [
            ("weaker_side", self.sides, self.sides.too_many() & (not fixed_teams)),
            ("wins_less", self.wins, self.wins.too_few()),
            ("wins_more", self.wins, self.wins.too_many()),
            ("rated_high", self.win_rates, self.win_rates.too_few() & high),
            ("rated_low", self.win_rates, self.win_rates.too_many() & low),
            ("benched", self.bench, self.bench.too_many()),
            ("long_waits", self.long_waits, self.long_waits.too_many()),
        ]
        for code, counts, flagged in checks:
            for node in np.flatnonzero(flagged).tolist():
                hits, trials = int(counts.hits[node]), int(counts.trials[node])
                yield node, Flag(code, hits, trials, float(counts.expected[node]))


def _team_rows(records: Sequence[GameRecord], bench_shares: Sequence[float]) -> Iterator[tuple[float, ...]]:
    seen: set[frozenset[frozenset[int]]] = set()
    for record, bench_share in zip(records, bench_shares, strict=True):
        count, top = len(record.teams), min(record.ranks)
        decided = sum(rank == top for rank in record.ranks) == 1
        sizes = list(map(len, record.teams))
        leads = [chance * count / 2 - 0.5 for chance in record.chances]
        sides = [(lead > SLIGHT) - (lead < -SLIGHT) for lead in leads]
        uneven_seats = sum(size for size, side in zip(sizes, sides, strict=True) if side)
        weak_share = sum(size for size, side in zip(sizes, sides, strict=True) if side < 0) / (
            uneven_seats or 1
        )
        best = favourite_chance(record.best_chances) if record.best_chances else 0.5
        avoidable = max(sizes) > 1 and favourite_chance(record.chances) > best + SLIGHT
        if avoidable:
            # A rematch is the same deal, not a second piece of bad luck.
            lineup = frozenset(map(frozenset, record.teams))
            avoidable = lineup not in seen
            seen.add(lineup)
        for size, chance, rank, side in zip(sizes, record.chances, record.ranks, sides, strict=True):
            yield size, chance, 1 / count, rank == top, decided, side, avoidable, weak_share, bench_share


def _bench_shares(records: Sequence[GameRecord]) -> list[float]:
    """For each game, the share of those present who sat out. A round's games have one bench between them."""
    benched, present = Counter[int | None](), Counter[int | None]()
    counts = [(len(record.bench), len(record.bench) + sum(map(len, record.teams))) for record in records]
    for record, (out, here) in zip(records, counts, strict=True):
        benched[record.round_id] += out
        present[record.round_id] += here
    return [
        out / here if record.round_id is None else benched[record.round_id] / present[record.round_id]
        for record, (out, here) in zip(records, counts, strict=True)
    ]
