"""Naming a mode's tiers, and moving players between them as their ratings change."""

import math
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise

from league.actors import EVENSIDE, Actor
from league.errors import Refusal
from league.models import Mode
from league.names import name_key, tidy
from league.numbers import format_number
from league.services.changes import log_event, validate, writing
from ratings.models import Ladder, RatingSettings, Tier, TierPlace
from ratings.queries.ladders import official_ladder
from ratings.queries.tiers import margin_of, shown_scale
from ratings.tables.tiers import tier_for

MOST_TIERS = 20
_ROWS_A_QUERY = 500


def set_tiers(mode: Mode, actor: Actor, wanted: Sequence[tuple[str, float | None]]) -> None:
    """Each is a name and its floor, in any order. A tier that keeps either keeps its players."""
    wanted = _checked(wanted)
    with writing(mode.league):
        old, system = list(mode.tiers.all()), official_ladder(mode).system
        if (before := [(tier.name, tier.floor) for tier in old]) == wanted:
            return
        by_name = {name_key(tier.name): tier for tier in old}
        kept = [by_name.pop(name_key(name), None) for name, _ in wanted]
        by_floor = {tier.floor: tier for tier in by_name.values()}
        for tier, (name, floor) in zip(kept, wanted, strict=True):
            tier = tier or by_floor.pop(floor, None) or Tier(mode=mode)
            tier.name, tier.floor, tier.system = name, floor, system
            validate(tier, constraints=False)
            tier.save()
        mode.tiers.filter(pk__in=[tier.pk for tier in by_floor.values()]).delete()
        log_event(mode.league, actor, "tiers.changed", mode, before=_logged(before), after=_logged(wanted))
        follow_tiers(mode, by_games=False)


def follow_tiers(mode: Mode, players: Collection[int] | None = None, *, by_games: bool = True) -> None:
    """Of these players, or of all. A provisional rating has no tier. Call it while `writing`."""
    if not (tiers := list(mode.tiers.all())):
        return
    ladder = official_ladder(mode)
    if tiers[0].system != ladder.system:
        _convert(tiers, ladder)
    ratings = ladder.ratings.filter(
        games__gte=RatingSettings.objects.get(mode=mode).provisional_games, games__gt=0
    )
    places = TierPlace.objects.filter(tier__in=tiers)
    if players is not None and len(players) <= _ROWS_A_QUERY:
        ratings, places = ratings.filter(player__in=players), places.filter(player__in=players)
    number_of = {tier.pk: number for number, tier in enumerate(tiers)}
    held = {player: number_of[tier] for player, tier in places.values_list("player", "tier")}
    floors, margin = [tier.floor for tier in tiers], margin_of(ladder)
    # Whoever is shown as 1600 has reached 1600.
    decimals = ladder.decimals
    due = {
        player: tier_for(round(rating, decimals), floors, held.get(player), margin)
        for player, rating in ratings.values_list("player", "rating")
    }

    moves = defaultdict[tuple[int | None, int | None], list[int]](list)
    for player in sorted(held.keys() | due.keys()):
        if held.get(player) != due.get(player):
            moves[held.get(player), due.get(player)].append(player)
    for (old, new), moved in moves.items():
        _move(mode, moved, *(None if at is None else tiers[at] for at in (old, new)), by_games=by_games)


def _move(mode: Mode, players: list[int], old: Tier | None, new: Tier | None, *, by_games: bool) -> None:
    if old:
        for start in range(0, len(players), _ROWS_A_QUERY):
            old.places.filter(player__in=players[start : start + _ROWS_A_QUERY]).delete()
    if new:
        TierPlace.objects.bulk_create(TierPlace(tier=new, player_id=player) for player in players)
    if old and new:
        move = "up" if _height(new.floor) > _height(old.floor) else "down"
    else:
        move = "in" if new else "out"
    after = {"players": players, "tier": new and new.name, "move": move, "by_games": by_games}
    log_event(mode.league, EVENSIDE, "tier.changed", mode, before={"tier": old and old.name}, after=after)


def _convert(tiers: Sequence[Tier], ladder: Ladder) -> None:
    """Another system has become official. Floors stay as many starting sigmas from the average."""
    earlier = ladder.mode.ladders.filter(system=tiers[0].system).first() or Ladder(system=tiers[0].system)
    (old_mean, old_spread), (mean, spread) = shown_scale(earlier), shown_scale(ladder)
    decimals = ladder.decimals
    for tier in tiers:
        if tier.floor is not None:
            tier.floor = round(mean + (tier.floor - old_mean) / old_spread * spread, decimals + 1)
        tier.system = ladder.system
        tier.save()


def _checked(wanted: Sequence[tuple[str, float | None]]) -> list[tuple[str, float | None]]:
    tiers = sorted(((tidy(name), floor) for name, floor in wanted), key=lambda tier: _height(tier[1]))
    if len(tiers) > MOST_TIERS:
        raise Refusal(f"A mode has at most {MOST_TIERS} tiers.", code="bad_tiers", field="tiers")
    if len({name_key(name) for name, _ in tiers} - {""}) < len(tiers):
        raise Refusal("Give each tier a name of its own.", code="bad_tiers", field="tiers")
    if any(lower[1] == upper[1] for lower, upper in pairwise(tiers)):
        message = "Give each tier its own rating to start from. Only the lowest may have none."
        raise Refusal(message, code="bad_tiers", field="tiers")
    return tiers


def _height(floor: float | None) -> float:
    return -math.inf if floor is None else floor


def _logged(tiers: Sequence[tuple[str, float | None]]) -> dict[str, list[str]]:
    return {
        "tiers": [name if floor is None else f"{name} from {format_number(floor)}" for name, floor in tiers]
    }
