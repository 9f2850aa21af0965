"""Making teams. The search holds no lock, which is taken only to store what it found."""

from collections.abc import Sequence
from itertools import chain

from league.actors import Actor
from league.errors import Conflict
from league.models import Mode, Player
from league.services.changes import writing
from matchmaking.algorithms.puzzle import edge
from matchmaking.algorithms.teams import Proposal, propose
from matchmaking.lobbies.drafts import first_step
from matchmaking.lobbies.matchups import Matchup, TeamOrder, load_matchup, matchup_of, without_secrets
from matchmaking.lobbies.opening import LobbyRequest, made_before, new_turn, open_lobby
from matchmaking.lobbies.queries import lineup_of
from matchmaking.lobbies.seating import Seating
from matchmaking.models import Lobby, Night


def plan_teams(
    mode: Mode, order: TeamOrder, night: Night | None = None, turned_down: Sequence[list[int]] = ()
) -> Seating:
    matchup = load_matchup(mode, order, night, turned_down)
    if order.captains is not None:
        return first_step(matchup, order.captains, order.snake)
    proposals = propose(matchup.request)
    offers = [matchup.offer(proposal) for proposal in proposals]
    offers[1:] = sorted(offers[1:], key=lambda offer: edge(offer["chances"]))
    return matchup.seating(matchup.judge(proposals[0]), proposals=offers, matched_on=matchup.matched_on)


def plan_rematch(earlier: Lobby, bench: Sequence[Player], night: Night | None = None) -> Seating:
    """The same teams again, at the odds that the ratings give now."""
    lineup = lineup_of(earlier)
    if len(lineup) < 2 or not earlier.chances:
        raise Conflict("There are no teams to play again.", code="no_teams")
    matchup = matchup_of(earlier, [*chain(*lineup)], map(len, lineup), bench, night)
    origin = Lobby.Origin.EDITED if earlier.is_own_game else earlier.origin
    return matchup.seating(matchup.explain(lineup), origin=origin, matched_on=earlier.matched_on)


def suggest_teams(mode: Mode, actor: Actor, order: TeamOrder) -> tuple[Matchup, Proposal]:
    """The fairest teams that keep the standing musts. Nothing is stored."""
    matchup = load_matchup(mode, order)
    request = matchup.request if actor.is_organizer else without_secrets(matchup.request)
    return matchup, matchup.judge(propose(request)[0])


def make_lobby(mode: Mode, actor: Actor, order: TeamOrder, *, token: str = "") -> Lobby:
    """In no night."""
    return open_alone(mode, actor, plan_teams(mode, order), token=token)


def open_alone(mode: Mode, actor: Actor, seating: Seating, *, token: str = "") -> Lobby:
    with writing(mode.league):
        return made_before(mode, token) or open_lobby(
            LobbyRequest(new_turn(mode), seating, token=token), actor
        )
