"""A mode's stats and how they are weighted: JSON data, checked here and never run as code."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from league.errors import Refusal, listed
from league.results import MAX_STATS
from ratings.sbipr.presets import COUNTER_STRIKE, PRESETS

# These come from the game itself, so every recipe has them.
BUILT_IN = ("games", "wins", "opponents")
NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
# A profile's other columns, which a part may not be mistaken for.
RESERVED = ("player", "sbipr", "grade")
# Far more than a person can weigh up, and few enough to keep a game's update quick.
MOST_PARTS = 8
MOST_FEATURES = 8
MOST_TERMS = 128
MOST_LIMITS = 32
MOST_FACTORS = 3
LEAST_WEIGHT, MOST_WEIGHT = 1e-6, 1e6


@dataclass(frozen=True)
class Term:
    """weight * stat / per"""

    stat: str
    weight: float
    per: str


@dataclass(frozen=True)
class Feature:
    name: str
    weight: float
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Part:
    name: str
    weight: float
    features: tuple[Feature, ...]


@dataclass(frozen=True)
class Limit:
    """A stat that cannot exceed the product of some others."""

    stat: str
    at_most: tuple[str, ...]


@dataclass(frozen=True)
class Recipe:
    stats: tuple[str, ...]
    parts: tuple[Part, ...]
    limits: tuple[Limit, ...]
    may_be_negative: tuple[str, ...]

    @cached_property
    def columns(self) -> dict[str, int]:
        """Where each stat sits in a line."""
        return {name: index for index, name in enumerate((*BUILT_IN, *self.stats))}

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        return tuple(feature for part in self.parts for feature in part.features)

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(term for feature in self.features for term in feature.terms)

    @cached_property
    def weighed_stats(self) -> tuple[str, ...]:
        return self.stats_in(self.terms)

    def stats_in(self, terms: Iterable[Term]) -> tuple[str, ...]:
        names = {name for term in terms for name in (term.stat, term.per)}
        return tuple(name for name in self.columns if name in names and name != "games")


def parse_recipe(data: Any = None) -> Recipe:
    """The recipe that this JSON data describes, or Counter-Strike's for None."""
    if data is None:
        data = COUNTER_STRIKE
    _check_keys(data, "The recipe", {"stats", "parts"}, {"limits", "may_be_negative"})
    stats = tuple(_name(name) for name in _list(data["stats"], "stats", 0, MAX_STATS))
    if taken := [name for name in stats if name in BUILT_IN]:
        raise _refusal(f"Leave {listed(taken)} out of the stats: every game has {listed(BUILT_IN)} already.")
    known = (*BUILT_IN, *stats)
    recipe = Recipe(
        stats,
        tuple(_part(part, known) for part in _list(data["parts"], "parts", 1, MOST_PARTS)),
        tuple(_limit(limit, known) for limit in _list(data.get("limits", []), "limits", 0, MOST_LIMITS)),
        tuple(
            _stat(name, stats)
            for name in _list(data.get("may_be_negative", []), "may_be_negative", 0, MAX_STATS)
        ),
    )
    _check_distinct(stats, "stats")
    _check_distinct((part.name for part in recipe.parts), "parts")
    _check_distinct((feature.name for feature in recipe.features), "features")
    if len(recipe.terms) > MOST_TERMS:
        raise _refusal(f"A recipe's features add up at most {MOST_TERMS} stats in all.")
    for term in recipe.terms:
        if term.per in recipe.may_be_negative:
            raise _refusal(f"A feature cannot be counted per “{term.per}”, which may be negative.")
    return recipe


def fitting_preset(stats: Collection[str]) -> str | None:
    """The preset that can use the most of these stats. One that several have, like assists, tells nothing."""
    known = {*BUILT_IN, *stats}
    owners = Counter(stat for data in PRESETS.values() for stat in data["stats"])
    usable = {
        name: sum(
            owners[term.stat] == 1 and {term.stat, term.per} <= known for term in parse_recipe(data).terms
        )
        for name, data in PRESETS.items()
    }
    return max(usable, key=usable.__getitem__) if any(usable.values()) else None


def _part(data: Any, known: tuple[str, ...]) -> Part:
    _check_keys(data, "A part", {"name", "features"}, {"weight"})
    name = _name(data["name"])
    if name in RESERVED:
        raise _refusal(f"A part cannot be called “{name}”.")
    features = _list(data["features"], "features", 1, MOST_FEATURES)
    return Part(name, _weight(data.get("weight", 1), name), tuple(_feature(one, known) for one in features))


def _feature(data: Any, known: tuple[str, ...]) -> Feature:
    _check_keys(data, "A feature", {"name", "sum"}, {"weight", "per"})
    name, per, summed = _name(data["name"]), _stat(data.get("per", "games"), known), data["sum"]
    if not isinstance(summed, Mapping) or not summed:
        raise _refusal(f'The “sum” of {name} must give stats with their weights, as in {{"goals": 1}}.')
    terms = [
        Term(_stat(stat, known), _weight(weight, stat, signed=True), per) for stat, weight in summed.items()
    ]
    # A database may reorder an object's keys, and stored state refers to terms by position.
    terms.sort(key=lambda term: known.index(term.stat))
    return Feature(name, _weight(data.get("weight", 1), name), tuple(terms))


def _limit(data: Any, known: tuple[str, ...]) -> Limit:
    _check_keys(data, "A limit", {"stat", "at_most"}, set())
    factors = _list(data["at_most"], "at_most", 1, MOST_FACTORS)
    return Limit(_stat(data["stat"], known), tuple(_stat(name, known) for name in factors))


def _check_keys(data: Any, what: str, required: set[str], optional: set[str]) -> None:
    if not isinstance(data, Mapping) or not required <= data.keys():
        raise _refusal(f"{what} must be a JSON object with {listed(f'“{key}”' for key in sorted(required))}.")
    for key in data:
        if key not in required | optional:
            raise _refusal(f"{what} has no “{key!s:.40}”. It takes {listed(sorted(required | optional))}.")


def _check_distinct(names: Iterable[str], what: str) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise _refusal(f"Two {what} are called “{name}”.")


def _list(value: Any, key: str, least: int, most: int) -> list[Any]:
    if not isinstance(value, list) or not least <= len(value) <= most:
        raise _refusal(f"“{key}” must be a list of {least} to {most} items.")
    return value


def _name(value: Any) -> str:
    if not isinstance(value, str) or not NAME.fullmatch(value):
        raise _refusal(
            f"“{value!s:.40}” cannot be a name. Use up to 40 small letters, digits and underscores, "
            "starting with a letter."
        )
    return value


def _stat(value: Any, known: tuple[str, ...]) -> str:
    if _name(value) not in known:
        raise _refusal(f"“{value}” is not among the recipe's stats.")
    return value


def _weight(value: Any, name: str, *, signed: bool = False) -> float:
    if (
        type(value) not in (int, float)
        or not LEAST_WEIGHT <= (abs(value) if signed else value) <= MOST_WEIGHT
    ):
        span = f"from {LEAST_WEIGHT:f} to {MOST_WEIGHT:,.0f}{', or the negative of one' if signed else ''}"
        raise _refusal(f"The weight of {name} must be a number {span}.")
    return float(value)


def _refusal(message: str) -> Refusal:
    return Refusal(message, code="bad_recipe", field="recipe")
