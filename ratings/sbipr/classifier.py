"""The paper's grade classifier: multinomial logistic regression on standardised totals and features."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from league.errors import Refusal, listed
from league.results import check_number
from ratings.sbipr.features import feature_values, quotient, term_rates, typical_rates
from ratings.sbipr.grades import GRADES
from ratings.sbipr.lines import Array, impossible, to_lines
from ratings.sbipr.profiles import Profile
from ratings.sbipr.recipe import Recipe

# Three for each grade. With fewer, the model would only repeat its few examples.
LEAST_PLAYERS = 21
# Each quarter is held out in turn, so the paper's test is run on every player.
FOLDS = 4
# More examples than this barely improve a linear model, and someone is waiting for the page.
MOST_PLAYERS = 5_000
# Standardised inputs converge in under 200.
MOST_ITERATIONS = 1_000


@dataclass(frozen=True, slots=True)
class Tally:
    right: int
    players: int

    @property
    def share(self) -> float:
        return self.right / self.players


@dataclass(frozen=True, slots=True)
class Accuracy:
    """Measured on players whom the model had not seen."""

    overall: Tally
    within_one_grade: Tally
    # Best first, and only the grades that someone holds.
    by_grade: dict[str, Tally]


@dataclass(frozen=True, slots=True)
class Suggestion:
    grade: str
    chances: dict[str, float]
    stats_used: tuple[str, ...]


def grade_accuracy(recipe: Recipe, profiles: Iterable[Profile], seed: int = 0) -> Accuracy:
    """Deal each grade's players into quarters, and predict each quarter from the other three."""
    totals, grades = _examples(recipe, profiles, seed)
    inputs = _inputs(recipe, totals)
    fold = np.argsort(np.argsort(grades, kind="stable")) % FOLDS
    predicted = np.empty_like(grades)
    for held_out in (fold == number for number in range(FOLDS)):
        predicted[held_out] = _fitted(inputs[~held_out], grades[~held_out]).predict(inputs[held_out])
    right = predicted == grades
    return Accuracy(
        _tally(right),
        _tally(np.abs(predicted - grades) <= 1),
        {GRADES[grade]: _tally(right[grades == grade]) for grade in np.unique(grades)},
    )


def suggest_grade(
    recipe: Recipe, profiles: Iterable[Profile], stats: Mapping[str, float], seed: int = 0
) -> Suggestion:
    """The likeliest grade for a newcomer's totals over `games` games (one, if not given).

    The model is fitted on just the stats that the newcomer has, so that none has to be made up.
    """
    newcomer = newcomer_line(recipe, stats)
    totals, grades = _examples(recipe, profiles, seed)
    shared = ~np.isnan(newcomer[0]) & ~np.isnan(totals).all(axis=0)
    used = tuple(name for name in recipe.weighed_stats if shared[recipe.columns[name]])
    if not used:
        message = "Give at least one stat that the league's players have too."
        raise Refusal(message, code="no_stats", field="stats")
    inputs = _inputs(recipe, np.where(shared, np.vstack([totals, newcomer]), np.nan))
    inputs = inputs[:, ~np.isnan(inputs[-1])]
    model = _fitted(inputs[:-1], grades)
    odds = model.predict_proba(inputs[-1:])[0].tolist()
    chances = {GRADES[grade]: chance for grade, chance in zip(model.classes_, odds, strict=True)}
    return Suggestion(max(chances, key=chances.__getitem__), chances, used)


def newcomer_line(recipe: Recipe, stats: Mapping[str, float]) -> Array:
    for name, value in stats.items():
        if name not in recipe.columns:
            message = f"There is no stat “{name}”. This mode has {listed(('games', *recipe.stats))}."
            raise Refusal(message, code="unknown_stat", field="stats")
        check_number(value, name, field="stats")
    line = to_lines(recipe, [{"games": 1, **stats}])
    if line[0, recipe.columns["games"]] < 1:
        raise Refusal("The stats must cover at least one game.", code="impossible_stats", field="stats")
    if reason := impossible(recipe, line).get(0):
        raise Refusal(f"These stats are impossible: {reason}.", code="impossible_stats", field="stats")
    return line


def _examples(recipe: Recipe, profiles: Iterable[Profile], seed: int) -> tuple[Array, np.ndarray]:
    """Totals, and grades as indexes into GRADES, in random order."""
    graded = [profile for profile in profiles if profile.grade]
    if len(graded) < LEAST_PLAYERS:
        message = f"Predicting grades needs {LEAST_PLAYERS} graded players, and there are {len(graded)}."
        raise Refusal(message, code="too_few_players")
    chosen = [graded[index] for index in np.random.default_rng(seed).permutation(len(graded))[:MOST_PLAYERS]]
    grades = np.array([GRADES.index(profile.grade) for profile in chosen])
    return to_lines(recipe, (profile.totals for profile in chosen)), grades


def _inputs(recipe: Recipe, totals: Array) -> Array:
    """Totals are taken per game. Raw, a newcomer's three games would lie far outside a league of regulars."""
    rates = term_rates(recipe, totals, [1] * len(totals))
    games = np.broadcast_to(totals[:, [recipe.columns["games"]]], totals.shape)
    return np.hstack([quotient(totals, games), feature_values(recipe, rates, typical_rates(rates))])


def _fitted(inputs: Array, grades: np.ndarray) -> Any:
    from sklearn.dummy import DummyClassifier
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    # Logistic regression refuses a league in which everyone has the same grade.
    model = LogisticRegression(max_iter=MOST_ITERATIONS) if len(set(grades)) > 1 else DummyClassifier()
    imputer = SimpleImputer(strategy="median", keep_empty_features=True)
    return make_pipeline(imputer, StandardScaler(), model).fit(inputs, grades)


def _tally(right: np.ndarray) -> Tally:
    return Tally(int(np.sum(right)), len(right))
