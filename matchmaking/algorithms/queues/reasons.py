"""Why a ticket has no game yet, in words for its players."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from league.errors import listed
from matchmaking.algorithms.queues.packing import first_game
from matchmaking.algorithms.queues.quality import is_too_mixed, is_widest
from matchmaking.algorithms.queues.roles import Shortage, shortage
from matchmaking.algorithms.queues.rules import QueueRules
from matchmaking.algorithms.queues.seekers import Kind, Seeker


@dataclass(frozen=True, slots=True)
class Waiting:
    ticket: int
    code: str
    reason: str


def explain_waiting(
    left: Sequence[Seeker], rules: QueueRules, quotas: Mapping[str, int] | None = None
) -> Iterator[Waiting]:
    willing = (player for seeker in left for player in seeker.ticket.willing)
    short = shortage(willing, quotas, rules) if quotas else None
    players = sum(seeker.size for seeker in left)
    in_grade: Counter[str | None] = Counter()
    for seeker in left:
        in_grade[seeker.grade] += seeker.size
    first_of_kind = {seeker.kind: seeker for seeker in reversed(left)}

    @cache
    def fits(kind: Kind) -> bool:
        party = first_of_kind[kind]
        group = first_game([party, *(seeker for seeker in left if seeker is not party)], rules)
        return group is not None and party in group

    for seeker in left:
        short_in_grade = rules.seats - in_grade[seeker.grade] - in_grade[None]
        if short and short.missing:
            code, reason = "roles_missing", f"Waiting for {_more(short.players)}. {still_needed(short)}"
        elif players < rules.seats:
            code, reason = "too_few_players", f"Waiting for {_more(rules.seats - players)}."
        elif rules.policy == "fill" or not fits(seeker.kind):
            code = "parties_do_not_fit"
            reason = f"The parties waiting do not make whole teams of {rules.team_size} with you in one."
        elif is_too_mixed(seeker, rules):
            code = "party_too_mixed"
            reason = "Your party's levels are too far apart for an even game. Try joining separately."
            reason += _deadline(seeker, rules)
        elif seeker.grade and short_in_grade > 0:
            code = "too_few_in_grade"
            reason = f"Waiting for {_more(short_in_grade)} in grade {seeker.grade}.{_deadline(seeker, rules)}"
        else:
            code, reason = "no_fair_game", _no_fair_game(seeker, rules) + _deadline(seeker, rules)
        yield Waiting(seeker.ticket.id, code, reason)


def still_needed(short: Shortage) -> str:
    if sum(short.roles.values()) > short.missing:
        if short.is_any_role:
            return "Any role will do for now."
        return f"Still needed: {short.missing} who can play {listed(short.roles, 'or')}."
    return f"Still needed: {listed(f'{count} × {role}' for role, count in short.roles.items())}."


def _no_fair_game(seeker: Seeker, rules: QueueRules) -> str:
    reason = "Enough players are waiting, but no even game with players near your level was found."
    if is_widest(seeker, rules):
        return f"{reason} Waiting for others to join."
    return f"{reason} The search widens every {_duration(rules.round_seconds)}."


def _deadline(seeker: Seeker, rules: QueueRules) -> str:
    if seeker.waited >= rules.longest_wait:
        return ""
    return f" In {_duration(rules.longest_wait - seeker.waited)} you get the best game there is."


def _more(players: int) -> str:
    return f"{players} more player{'s' * (players != 1)}"


def _duration(seconds: float) -> str:
    count, unit = (math.ceil(seconds), "second") if seconds < 120 else (math.ceil(seconds / 60), "minute")
    return f"{count} {unit}{'s' * (count != 1)}"
