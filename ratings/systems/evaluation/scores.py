"""Accuracy, log loss and calibration. Draws are left out, and a game of many pairs counts once."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

from ratings.systems.evaluation.replay import Forecast

CONFIDENCE = 0.95
COIN_LOSS = math.log(2)
# A forecast of certainty that fails costs this chance's loss, about 28, rather than infinity.
LEAST_CHANCE = 1e-12
# The favourite's chance is binned in tenths. The last, from 90%, also takes a chance of exactly 1.
LAST_TENTH = 9


@dataclass(frozen=True)
class Estimate:
    """A figure and its interval. The ends are None where one game leaves the spread unknown."""

    value: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class CalibrationBin:
    """The games whose favourite was given a chance from `start` to `end`."""

    start: float
    end: float
    # Not whole where a game's pairs fall in different bins.
    games: float
    predicted: float
    observed: Estimate


@dataclass(frozen=True)
class Scores:
    games: int
    accuracy: Estimate
    log_loss: Estimate
    calibration: tuple[CalibrationBin, ...]


def score(forecasts: Sequence[Forecast]) -> Scores | None:
    """None if no game had a winner."""
    losses = game_losses(forecasts)
    if not losses:
        return None
    accuracy = share_estimate(fmean(_by_game(forecasts, _hit)), len(losses))
    return Scores(len(losses), accuracy, mean_estimate(losses), _calibration(forecasts))


def game_losses(forecasts: Iterable[Forecast]) -> list[float]:
    return _by_game(forecasts, lambda forecast: -math.log(max(_winners_chance(forecast), LEAST_CHANCE)))


def mean_estimate(values: Sequence[float], confidence: float = CONFIDENCE) -> Estimate:
    """The mean, with Student's interval."""
    from scipy.special import stdtrit

    mean, count = fmean(values), len(values)
    if count < 2:
        return Estimate(mean, None, None)
    error = math.sqrt(math.fsum((value - mean) ** 2 for value in values) / (count - 1) / count)
    reach = float(stdtrit(count - 1, (1 + confidence) / 2)) * error
    return Estimate(mean, mean - reach, mean + reach)


def share_estimate(share: float, count: float) -> Estimate:
    """The share, with Wilson's interval, which stays honest for few games and near 0 or 1."""
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (count * share + z * z / 2) / (count + z * z)
    reach = z * math.sqrt(count * share * (1 - share) + z * z / 4) / (count + z * z)
    return Estimate(share, max(min(centre - reach, share), 0.0), min(max(centre + reach, share), 1.0))


def _calibration(forecasts: Iterable[Forecast]) -> tuple[CalibrationBin, ...]:
    decided = [forecast for forecast in forecasts if forecast.won is not None]
    pairs = Counter(forecast.game for forecast in decided)
    binned = defaultdict(list)
    for forecast in decided:
        favourite = max(forecast.chance, 1 - forecast.chance)
        binned[min(int(favourite * 10), LAST_TENTH)].append(
            (1 / pairs[forecast.game], favourite, _hit(forecast))
        )
    bins = []
    for tenth in sorted(binned):
        weights, chances, hits = zip(*binned[tenth], strict=True)
        games = math.fsum(weights)
        observed = share_estimate(fmean(hits, weights), games)
        bins.append(CalibrationBin(tenth / 10, (tenth + 1) / 10, games, fmean(chances, weights), observed))
    return tuple(bins)


def _by_game(forecasts: Iterable[Forecast], measure: Callable[[Forecast], float]) -> list[float]:
    games = defaultdict(list)
    for forecast in forecasts:
        if forecast.won is not None:
            games[forecast.game].append(measure(forecast))
    return [fmean(values) for values in games.values()]


def _winners_chance(forecast: Forecast) -> float:
    return forecast.chance if forecast.won else 1 - forecast.chance


def _hit(forecast: Forecast) -> float:
    """Even odds are half right, whichever way rounding tips them."""
    chance = _winners_chance(forecast)
    return 0.5 if math.isclose(chance, 0.5) else float(chance > 0.5)
