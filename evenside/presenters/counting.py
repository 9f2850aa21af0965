"""The boxes that count a game's stats and sets, and what was counted in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from league.models import Mode
from league.numbers import format_number
from matchmaking.lobbies.counts import Counts

# A mode with more is a shooter, whose numbers are copied from a screen rather than counted as they happen.
MOST_STEPPED = 6
USUAL_SETS = 3


@dataclass(frozen=True)
class Box:
    field: str
    stat: str
    typed: str = ""
    # Shown while nothing is typed, and not sent back: an old page must not undo what others have counted.
    stored: str = ""


@dataclass(frozen=True)
class Stepper:
    name: str
    boxes: Sequence[Box]
    reference: str = ""


@dataclass(frozen=True)
class Counter:
    """The stats that a form offers beside the names."""

    stat_names: Sequence[str]

    @property
    def stats(self) -> Sequence[str]:
        return self.stat_names[:MOST_STEPPED]

    @property
    def is_short(self) -> bool:
        return len(self.stat_names) <= MOST_STEPPED

    @property
    def zeroed(self) -> Sequence[str]:
        """Whoever is left untouched has none of these, once they are counted. Other stats stay unknown."""
        return self.stats if self.is_short else ()

    @property
    def label(self) -> str:
        return self.stats[0].replace("_", " ") if len(self.stats) == 1 else "stats"

    @property
    def makes_the_score(self) -> bool:
        return any(stat.lower() in ("goals", "points") for stat in self.zeroed[:1])

    def stepper(
        self,
        reference: str,
        name: str,
        *,
        typed: Mapping[str, str] | None = None,
        stored: Mapping[str, float] | None = None,
    ) -> Stepper:
        texts = {stat: format_number(value) for stat, value in (stored or {}).items()}
        boxes = [
            Box(field_for(reference, stat), stat, (typed or {}).get(stat, ""), texts.get(stat, ""))
            for stat in self.stats
        ]
        return Stepper(name, boxes, reference)

    @property
    def blank(self) -> Stepper:
        return self.stepper("", "")


def field_for(reference: str, stat: str) -> str:
    return f"stat-{reference}-{stat}"


def asks_for_sets(mode: Mode) -> bool:
    return mode.scoring == Mode.Scoring.SETS and mode.high_score_wins


def set_boxes(typed: Sequence[tuple[str, str]] = ()) -> list[tuple[str, str]]:
    """Both teams' scores in each set, with room for another."""
    return [*typed, *[("", "")] * max(USUAL_SETS - len(typed), 1)]


def scorers(stat: str, counts: Counts, names: Mapping[int, str]) -> str:
    """Such as "Ana 2, Bo 1", most first."""
    counted = [(line[stat], names[pk]) for pk, line in counts.items() if pk in names and line.get(stat)]
    counted.sort(key=lambda each: (-each[0], each[1]))
    return ", ".join(f"{name} {format_number(value)}" for value, name in counted)


def counts_in_words(stat_names: Sequence[str], counts: Counts, names: Mapping[int, str]) -> list[str]:
    """A line such as "Goals: Ana 2, Bo 1" for each of the first stats that was counted."""
    counted = [stat for stat in stat_names if any(stat in line for line in counts.values())]
    return [
        f"{stat[0].upper()}{stat[1:].replace('_', ' ')}: {scorers(stat, counts, names) or 'none'}"
        for stat in counted[:MOST_STEPPED]
    ]
