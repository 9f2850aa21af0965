"""The captains' draft. `Picks` is plain data, so the caller can store it between them."""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from league.errors import Conflict, Refusal
from matchmaking.algorithms.explanation import Proposal
from matchmaking.algorithms.musts import check_parties, seat_musts
from matchmaking.algorithms.request import TeamRequest, Teams, check_distinct, check_request
from matchmaking.algorithms.teams import propose
from matchmaking.algorithms.wishes import GroupWish, Rule, WishConflict


@dataclass(frozen=True)
class Picks:
    # The picks so far, each team's captain first. The first team picks first.
    teams: Teams
    # Whether the order turns round after each pass: A B B A rather than A B A B.
    snake: bool = True


@dataclass(frozen=True)
class Outlook:
    # The team whose turn it is, or None once all are full.
    turn: int | None
    # Strongest first.
    available: tuple[int, ...]
    # The odds if every captain takes the strongest player left from here on.
    chances: tuple[float, ...]
    # The strongest pick that keeps the fairest finish within reach.
    suggestion: int | None


@dataclass(frozen=True)
class _Picked(GroupWish):
    team: int

    def rules(self, present: Collection[int], teams: int) -> Iterator[Rule]:
        places = [len(self.players) * (team == self.team) for team in range(teams)]
        yield Rule(dict.fromkeys(self.players, 1), places, places)

    def describe(self, names: Mapping[int, str]) -> str:
        return f"have {self.named(names)} on the team that picked them"


def start_draft(
    request: TeamRequest, captains: Literal["rating", "random"] | Sequence[int] = "rating", snake: bool = True
) -> Picks:
    """Captains by rating (the weakest of them picks first), by lot, or as listed."""
    check_request(request)
    check_musts(request, ())
    if isinstance(captains, str):
        return Picks(_appointed(request, captains), snake)
    check_distinct(captains, request.names)
    if len(captains) != len(request.sizes):
        message = f"{len(request.sizes)} teams need {len(request.sizes)} captains, not {len(captains)}."
        raise Refusal(message, code="bad_captains")
    for captain in captains:
        _check_present(request, captain)
    teams = tuple((captain,) for captain in captains)
    check_musts(request, teams)
    return Picks(teams, snake)


def pick(request: TeamRequest, draft: Picks, player: int) -> Picks:
    """The team whose turn it is takes the player, unless the musts could then no longer hold."""
    turn = next(_turns(request.sizes, draft), None)
    if turn is None:
        raise Conflict("The teams are already full.", code="draft_over")
    _check_present(request, player)
    if any(player in team for team in draft.teams):
        raise Conflict(f"{request.names[player]} has already been picked.", code="already_picked")
    teams = tuple((*team, player) if number == turn else team for number, team in enumerate(draft.teams))
    check_musts(request, teams)
    return replace(draft, teams=teams)


def outlook(request: TeamRequest, draft: Picks) -> Outlook:
    picked = {player for team in draft.teams for player in team}
    available = tuple(player for player in _strongest_first(request) if player not in picked)
    turns = list(_turns(request.sizes, draft))
    projected = [list(team) for team in draft.teams]
    for turn, player in zip(turns, available, strict=True):
        projected[turn].append(player)
    chances = tuple(request.win_chances(projected))
    if not turns:
        return Outlook(None, (), chances, None)
    suggestion = finish(request, draft).teams[turns[0]][len(draft.teams[turns[0]])]
    return Outlook(turns[0], available, chances, suggestion)


def finish(request: TeamRequest, draft: Picks) -> Proposal:
    """The fairest teams that keep the picks so far. Each lists its picks, then the rest, strongest first."""
    proposal = propose(replace(request, wishes=[*request.wishes, *_as_musts(draft.teams)], count=1))[0]
    teams = tuple(
        (*picks, *(player for player in team if player not in picks))
        for picks, team in zip(draft.teams, proposal.teams, strict=True)
    )
    kept = tuple(wish for wish in proposal.explanation.kept if not isinstance(wish, _Picked))
    return replace(proposal, teams=teams, explanation=replace(proposal.explanation, kept=kept))


def _turns(sizes: Sequence[int], draft: Picks) -> Iterator[int]:
    """Whose turn each remaining pick is."""
    for seat in range(1, max(sizes)):
        backwards = draft.snake and seat % 2 == 0
        for team in range(len(sizes))[:: -1 if backwards else 1]:
            if len(draft.teams[team]) <= seat < sizes[team]:
                yield team


def _appointed(request: TeamRequest, method: str) -> Teams:
    """From the last team to the first, each gets the next in line whom the musts allow."""
    line = _strongest_first(request)
    if method == "random":
        random.Random(request.seed).shuffle(line)
    elif method != "rating":
        raise Refusal("Captains are chosen by rating, at random or by name.", code="bad_captains")
    teams: list[tuple[int, ...]] = [() for _ in request.sizes]
    for team in reversed(range(len(teams))):
        for player in line:
            teams[team] = (player,)
            try:
                check_musts(request, teams)
            except WishConflict:
                continue
            line.remove(player)
            break
    return tuple(teams)


def _strongest_first(request: TeamRequest) -> list[int]:
    return sorted(request.ratings, key=lambda player: (-request.ratings[player], player))


def _as_musts(teams: Sequence[tuple[int, ...]]) -> list[_Picked]:
    return [_Picked(picks, team, must=True) for team, picks in enumerate(teams) if picks]


def check_musts(request: TeamRequest, teams: Sequence[tuple[int, ...]]) -> None:
    if musts := [wish for wish in request.wishes if wish.must]:
        names = {player: request.names[player] for player in request.ratings}
        check_parties(names, musts, max(request.sizes))
        seat_musts(names, request.sizes, [*musts, *_as_musts(teams)])


def _check_present(request: TeamRequest, player: int) -> None:
    if player not in request.ratings:
        raise Refusal(f"{request.names.get(player, 'That player')} is not in this lobby.", code="not_playing")
