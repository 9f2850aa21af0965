"""A recipe's sums and limits as an organizer types them. The text is matched, never run."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from league.errors import Refusal
from league.sheets.problems import quoted

_TERM = re.compile(r"(?P<weight>[0-9]+(?:\.[0-9]+)?|\.[0-9]+)? ?[*×]? ?(?P<stat>[a-z][a-z0-9_ ]*)")
_AT_MOST = re.compile(r"<=|≤|at most")


def read_name(text: str) -> str:
    """From "Own goals", own_goals."""
    return "_".join(text.lower().split())


def read_names(text: str) -> list[str]:
    return [name for name in map(read_name, re.split(r"[,;\n]", text)) if name]


def read_sum(text: str) -> dict[str, float]:
    """From "goals + 0.5 assists - own goals", each stat's weight."""
    tidy = " ".join(text.lower().replace("−", "-").split())
    _, *pieces = re.split(r"([+-])", tidy if tidy.startswith(("+", "-")) else f"+{tidy}")
    weights: dict[str, float] = {}
    for sign, piece in zip(pieces[::2], pieces[1::2], strict=True):
        if not (term := _TERM.fullmatch(piece.strip())):
            message = f"{quoted(text)} is not a sum of stats. Write it like this: goals + 0.5 assists."
            raise Refusal(message, code="bad_recipe")
        stat = read_name(term["stat"])
        weights[stat] = weights.get(stat, 0) + float(sign + (term["weight"] or "1"))
    return weights


def write_sum(weights: Mapping[str, float]) -> str:
    def term(stat: str, weight: float) -> str:
        factor = "" if abs(weight) == 1 else f"{Decimal(repr(abs(weight))).normalize():f} "
        return f"{'-' if weight < 0 else '+'} {factor}{stat}"

    return " ".join(term(*each) for each in weights.items()).removeprefix("+ ")


def read_limit(text: str) -> dict[str, Any]:
    """From "kills <= rounds * opponents"."""
    stat, *bounds = _AT_MOST.split(text.lower())
    if len(bounds) != 1:
        raise Refusal(
            f"{quoted(text)} is not a limit. Write it like this: goals <= shots.", code="bad_recipe"
        )
    return {"stat": read_name(stat), "at_most": [read_name(name) for name in re.split(r"[*×]", bounds[0])]}


def write_limit(limit: Mapping[str, Any]) -> str:
    return f"{limit['stat']} <= {' * '.join(limit['at_most'])}"
