"""Profiles from a file of totals, of stat lines or of games, with a report of what was left out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from league.errors import Refusal, listed, some_of
from league.names import name_key
from league.sheets.choices import Choices
from league.sheets.problems import on_lines, quoted
from ratings.sbipr.features import stat_totals, term_rates
from ratings.sbipr.lines import WINDOW
from ratings.sbipr.profiles import Profile, build_profiles
from ratings.sbipr.recipe import Recipe, parse_recipe
from ratings.sbipr.scores import score_league
from ratings.sbipr.sources import LeftOut, StatLines, read_stat_lines

NAMES_IN_SENTENCE = 5


@dataclass(frozen=True)
class CleaningReport:
    lines_read: int
    left_out: tuple[LeftOut, ...]
    # Of the stats that the recipe weighs: those that counted for anyone, and those that counted for nobody.
    stats_used: tuple[str, ...]
    stats_missing: tuple[str, ...]
    # Players who lack a stat that others have, and players with nothing to be rated on.
    partly_known: tuple[str, ...]
    unrated: tuple[str, ...]
    notices: tuple[str, ...]

    def sentences(self) -> list[str]:
        found = [f"Lines read: {self.lines_read:,}. Left out as impossible: {len(self.left_out):,}."]
        found += [
            f"Left out {quoted(line.player)} on {on_lines([line.line])}: {line.reason}."
            for line in self.left_out
        ]
        found.append(f"Stats used: {listed(self.stats_used)}.")
        if self.stats_missing:
            found.append(f"Could not use {listed(self.stats_missing)}; the rest were rescaled.")
        if self.partly_known:
            found.append(f"Rated on fewer stats than the others: {_some(self.partly_known)}.")
        if self.unrated:
            found.append(f"Not rated, for want of a usable line: {_some(self.unrated)}.")
        return [*found, *self.notices]


@dataclass(frozen=True)
class RatedFile:
    recipe: Recipe
    # By name, in order of first appearance. Each has an SBIPR.
    profiles: dict[str, Profile]
    report: CleaningReport

    def rows(self) -> list[list[str | float | None]]:
        """A header, then each player's parts (None where unknown), SBIPR and grade."""
        parts = [part.name for part in self.recipe.parts]
        return [
            ["player", *parts, "sbipr", "grade"],
            *(
                [name, *map(profile.parts.get, parts), profile.sbipr, profile.grade]
                for name, profile in self.profiles.items()
            ),
        ]


def rate_file(data: bytes, recipe: Recipe | None = None, choices: Choices | None = None) -> RatedFile:
    """Counter-Strike's recipe is the default."""
    recipe = recipe or parse_recipe()
    return rate_lines(read_stat_lines(data, recipe, choices), recipe)


def rate_lines(source: StatLines, recipe: Recipe) -> RatedFile:
    """Keep each player's latest lines, and measure everyone against each other."""
    names: dict[str, str] = {}
    rows_of: dict[str, list[int]] = {}
    for row, name in enumerate(source.players):
        rows_of.setdefault(names.setdefault(name_key(name), name), []).append(row)
    reasons: dict[str, list[str]] = {}
    for line in source.left_out:
        reasons.setdefault(names.setdefault(name_key(line.player), line.player), []).append(line.reason)
    if not rows_of:
        raise _nothing_to_rate(source, recipe)

    lines = source.lines[np.array([row for rows in rows_of.values() for row in rows[-WINDOW:]])]
    counts = [min(len(rows), WINDOW) for rows in rows_of.values()]
    scores, _ = score_league(recipe, term_rates(recipe, lines, counts))
    found = build_profiles(
        recipe, scores, stat_totals(recipe, lines, counts), (reasons.get(name, ()) for name in rows_of)
    )
    profiles = {
        name: profile for name, profile in zip(rows_of, found, strict=True) if profile.sbipr is not None
    }
    if not profiles:
        raise _nothing_to_rate(source, recipe)
    return RatedFile(recipe, profiles, _report(source, profiles, list(names.values()), recipe))


def _report(
    source: StatLines, profiles: dict[str, Profile], names: list[str], recipe: Recipe
) -> CleaningReport:
    lacking: Counter[str] = Counter()
    for missing, count in Counter(profile.stats_missing for profile in profiles.values()).items():
        lacking.update(dict.fromkeys(missing, count))
    absent = tuple(name for name in recipe.weighed_stats if lacking[name] == len(profiles))
    return CleaningReport(
        source.lines_read,
        source.left_out,
        tuple(name for name in recipe.weighed_stats if name not in absent),
        absent,
        tuple(name for name, profile in profiles.items() if profile.stats_missing != absent),
        tuple(name for name in names if name not in profiles),
        source.notices,
    )


def _nothing_to_rate(source: StatLines, recipe: Recipe) -> Refusal:
    if source.left_out and not source.players:
        first = source.left_out[0]
        message = f"Every line of the file is impossible. Line {first.line}, for one, has {first.reason}."
    else:
        message = f"The file has no stats to rate. It needs rows with some of {listed(recipe.weighed_stats)}."
    return Refusal(message, code="no_stats", field="file")


def _some(names: Sequence[str]) -> str:
    return some_of([quoted(name) for name in names], NAMES_IN_SENTENCE)
