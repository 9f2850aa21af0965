"""Changing a lobby's teams. `seen` is the version of it that the person was shown."""

from dataclasses import replace
from itertools import chain

from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import Player
from league.services.changes import writing
from matchmaking.algorithms.substitution import rebalance as smallest_changes
from matchmaking.algorithms.wishes import WishConflict
from matchmaking.lobbies import drafts
from matchmaking.lobbies.checks import check_has_teams, check_seen, check_unfinished
from matchmaking.lobbies.matchups import matchup_of
from matchmaking.lobbies.queries import lineup_of, own_bench, reload, roles_of, same_split
from matchmaking.lobbies.seating import Seating, log_teams, reseat
from matchmaking.models import Lobby
from matchmaking.nights.attendance import attend
from ratings.systems.base import Lineup


def set_teams(lobby: Lobby, actor: Actor, lineup: Lineup, *, seen: int | None = None) -> Lobby:
    """Seat the same players differently. A must that this breaks is reported, not refused."""
    _read(lobby, seen)
    check_has_teams(lobby)
    if lobby.has_fixed_teams:
        raise Conflict("These teams stay as they are. Substitute a player instead.", code="teams_fixed")
    if sorted(chain(*lineup)) != sorted(chain(*lineup_of(lobby))):
        message = "The teams must hold each of the lobby's players once."
        raise Refusal(message, code="wrong_players", field="teams")
    _check_teams(lineup)
    matchup = matchup_of(lobby, [*chain(*lineup)], map(len, lineup), own_bench(lobby), lobby.night)
    offered = any(same_split(lineup, proposal["teams"]) for proposal in lobby.proposals)
    seating = matchup.seating(
        matchup.explain(lineup),
        proposals=lobby.proposals,
        origin=Lobby.Origin.BALANCED if offered else Lobby.Origin.EDITED,
        matched_on=matchup.matched_on if offered else "",
    )
    with writing(lobby.league):
        reseat(lobby, actor, seating)
        log_teams(lobby, actor, "lobby.changed", seating)
    return lobby


def move_player(lobby: Lobby, actor: Actor, player_id: int, team: int, *, seen: int | None = None) -> Lobby:
    _read(lobby, seen)
    lineup = [[player for player in players if player != player_id] for players in lineup_of(lobby)]
    if not 1 <= team <= len(lineup):
        raise Refusal(f"This lobby has no team {team}.", code="unknown_team", field="team")
    lineup[team - 1].append(player_id)
    return set_teams(lobby, actor, lineup, seen=lobby.version)


def substitute(
    lobby: Lobby,
    actor: Actor,
    leaving: Player | None,
    joining: Player | None,
    *,
    rebalance: bool = False,
    to_bench: bool = False,
    seen: int | None = None,
) -> Lobby:
    """Put one player in another's seat, a captain's too. They have gone home, unless `to_bench`."""
    _read(lobby, seen)
    seating = plan_substitution(lobby, leaving, joining, rebalance=rebalance)
    going = [leaving.pk] if leaving else []
    # In a reported game it only corrects who played.
    night = lobby.night if lobby.night and lobby.night.is_live and not lobby.waiting_report else None
    with writing(lobby.league):
        reseat(lobby, actor, replace(seating, bench=going if to_bench else ()))
        if night:
            attend(night, actor, [joining.pk] if joining else [], [] if to_bench else going)
        log_teams(lobby, actor, "lobby.changed", seating)
    if night:
        drafts.follow_night(night, actor)
    return lobby


def plan_substitution(
    lobby: Lobby, leaving: Player | None, joining: Player | None, *, rebalance: bool = False
) -> Seating:
    """With only one of the two, a team shrinks or the smallest grows.

    The proposals become the smallest changes that restore balance, and `rebalance` takes the first.
    """
    playing = {seat.player_id for seat in lobby.seats.all()}
    if not leaving and not joining:
        raise Refusal("Say who leaves, who joins, or both.", code="no_substitute")
    if leaving and leaving.pk not in playing:
        raise Conflict(f"{leaving.name} is not in these teams.", code="not_playing", field="leaving")
    if joining and joining.pk in playing:
        raise Conflict(f"{joining.name} is already playing.", code="duplicate_player", field="joining")
    if lobby.is_drafting:
        return drafts.plan_replacement(lobby, leaving, joining)
    lineup = lineup_of(lobby)
    team = next(team for team in lineup if leaving.pk in team) if leaving else min(lineup, key=len)
    if leaving:
        team.remove(leaving.pk)
    if joining:
        team.append(joining.pk)
    _check_teams(lineup)
    matchup = matchup_of(lobby, [*chain(*lineup)], map(len, lineup), own_bench(lobby), lobby.night)
    if lobby.has_fixed_teams:
        roles = roles_of(lobby)
        if leaving and (role := roles.pop(leaving.pk, "")) and joining:
            roles[joining.pk] = role
        return Seating(forecaster=matchup.forecaster, teams=lineup, roles=roles, origin=lobby.origin)
    try:
        changes = smallest_changes(matchup.request, lineup)
    except WishConflict:
        if rebalance:
            raise
        # No teams of these players keep the musts. They are reported as broken, as after a move by hand.
        return matchup.seating(matchup.explain(lineup), origin=Lobby.Origin.EDITED)
    balanced, origin = rebalance or not changes[0].moved, lobby.origin
    if changes[0].moved:
        origin = Lobby.Origin.BALANCED if rebalance else Lobby.Origin.EDITED
    return matchup.seating(
        matchup.judge(changes[0].proposal) if balanced else matchup.explain(lineup),
        proposals=[
            matchup.offer(change.proposal) | {"rebalances": True} for change in changes if change.moved
        ],
        origin=origin,
        matched_on=matchup.matched_on if balanced else "",
    )


def _read(lobby: Lobby, seen: int | None) -> None:
    reload(lobby)
    check_unfinished(lobby)
    check_seen(lobby, seen)


def _check_teams(lineup: Lineup) -> None:
    if len(lineup) < 2 or not all(lineup):
        raise Refusal("Every team needs at least one player.", code="empty_team", field="teams")
