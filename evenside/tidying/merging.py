"""Making one player of two."""

from typing import Any

from django.db import IntegrityError, models, transaction
from django.db.models import Count, Q

from evenside.models.references import change_players_in_json
from evenside.tidying.aliases import check_present
from league.actors import Actor
from league.errors import Conflict, Refusal, listed
from league.models import Game, Participation, Player
from league.queries.players import keys_to_players
from league.services.changes import log_event, writing
from league.services.imports import importing_alone
from league.services.members import check_may_relink
from league.services.players import replay_games_of
from matchmaking.courts.changes import note_change
from matchmaking.lobbies.queries import live_seats
from matchmaking.models import Attendance, BenchSeat, Lobby, Wish
from matchmaking.queues.suspensions import suspend
from matchmaking.sign_ups.lists import merge_answers
from ratings.services.opinions import prepare_merge

GAMES_NAMED = 10
# Two different values of one of these are two different people.
_IDENTITIES = {"discord_id": "Discord ids", "steam_id": "Steam ids", "user_id": "linked accounts"}


def merge_players(duplicate: Player, kept: Player, actor: Actor) -> Player:
    """All that was the duplicate's becomes the kept player's, and their name an alias. Ratings replay."""
    league = kept.league
    with importing_alone(league), writing(league):
        check_present(duplicate)
        check_present(kept)
        check_mergeable(duplicate, kept)
        if duplicate.discord_id or kept.discord_id:
            check_may_relink(duplicate if kept.discord_id else kept, actor)
        details = _details_gained(duplicate, kept)
        _drop_what_needs_both(duplicate, kept)
        merge_answers(duplicate, kept)
        prepare_merge(duplicate, kept)
        for key in keys_to_players():
            _repoint(key, duplicate, kept)
        BenchSeat.objects.filter(player=kept, turn__lobbies__seats__player=kept).delete()
        change_players_in_json(league, lambda player: kept.pk if player == duplicate.pk else player)
        league.events.filter(action__startswith="player.", subject_id=duplicate.pk).update(subject_id=kept.pk)
        league.players.filter(pk=duplicate.pk).delete()
        league.players.filter(pk=kept.pk).update(**details)
        league.aliases.create(player=kept, name=duplicate.name, key=duplicate.key)
        log_event(league, actor, "player.merged", kept, after={"alias": duplicate.name})
        replay_games_of(kept)
        kept.refresh_from_db()
        if kept.is_suspended:
            suspend(kept, actor, kept.suspended_until)
        note_change(night__league=league, night__ended_at=None)
    return kept


def check_mergeable(duplicate: Player, kept: Player) -> None:
    if duplicate == kept or duplicate.league_id != kept.league_id:
        raise Refusal("Choose another player of this league.", code="same_player", field="into")
    _check_never_met(duplicate, kept)
    _check_idle(duplicate, kept)
    _check_not_rivals(duplicate, kept)
    if duplicate.is_put_out != kept.is_put_out:
        out = duplicate if duplicate.is_put_out else kept
        raise Conflict(f"{out.name} was put out. Reset that claim first.", code="player_put_out")
    for field, label in _IDENTITIES.items():
        if getattr(kept, field) and getattr(duplicate, field):
            raise Conflict(f"They have different {label}. Clear the wrong one first.", code="different_ids")


def _check_never_met(one: Player, other: Player) -> None:
    shared = (
        one.league.games.visible().filter(participations__player=one).filter(participations__player=other)
    )
    if games := list(shared[:GAMES_NAMED]):
        names = list(map(_named, games))
        if more := shared.count() - len(games):
            names.append(f"{more:,} more")
        message = f"{one.name} and {other.name} are two people: both played in {listed(names)}."
        raise Conflict(f"{message} If that is a mistake, edit the players there first.", code="players_met")


def _named(game: Game) -> str:
    facts = ([str(game.day)] if game.played_at else []) + (["voided"] if game.is_voided else [])
    return f"game {game.pk}" + (f" ({', '.join(facts)})" if facts else "")


def _check_idle(duplicate: Player, kept: Player) -> None:
    """What is under way may count on their being two."""
    unfinished = kept.league.lobbies.unfinished()
    if all(each.tickets.filter(ended_at=None).exists() for each in (duplicate, kept)):
        raise Conflict("Both are in a queue. Take one of them out first.", code="busy")
    for one, other in ((duplicate, kept), (kept, duplicate)):
        beside = Q(seats__player=other) | Q(number=None, turn__bench__player=other)
        if lobby := unfinished.filter(seats__player=one).filter(beside).first():
            raise Conflict(f"Both are in {str(lobby).lower()}. Cancel it first.", code="players_in_lobby")
    if len(playing := live_seats(kept.league, [duplicate.pk, kept.pk])) > 1:
        message = f"Both are playing, one of them in {str(playing[0].lobby).lower()}. Merge them afterwards."
        raise Conflict(message, code="players_in_lobby")
    drafts = kept.league.rounds.filter(published_at=None, entries__player=duplicate)
    if draft := drafts.filter(entries__player=kept).first():
        message = f"Both are in round {draft.pk}, which is a draft and cannot seat one player twice."
        raise Conflict(f"{message} Discard it first.", code="players_in_round")


def _check_not_rivals(duplicate: Player, kept: Player) -> None:
    theirs = kept.cup_entries.filter(cup__ended_at=None, withdrawn_at=None)
    others = duplicate.cup_entries.filter(withdrawn_at=None, cup__in=theirs.values("cup")).exclude(
        pk__in=theirs
    )
    if rival := others.select_related("cup").first():
        message = f"Both are in {rival.cup}, as two entrants. Withdraw one of them first."
        raise Conflict(message, code="players_in_cup")


def _details_gained(duplicate: Player, kept: Player) -> dict[str, Any]:
    details: dict[str, Any] = {"is_guest": kept.is_guest and duplicate.is_guest}
    details |= {field: getattr(kept, field) or getattr(duplicate, field) for field in _IDENTITIES}
    details["first_guess"] = duplicate.first_guess if kept.first_guess is None else kept.first_guess
    longer = max(kept, duplicate, key=lambda each: each.suspended_until or each.league.created_at)
    details |= {"suspended_until": longer.suspended_until, "suspension_reason": longer.suspension_reason}
    # Undoing an import removes only players whom it alone added.
    details["batch"] = kept.batch_id if kept.batch_id == duplicate.batch_id else None
    return details


def _drop_what_needs_both(duplicate: Player, kept: Player) -> None:
    """Teams that were only tried out, and wishes about the two, make no sense for one person."""
    league = kept.league
    Participation.objects.filter(player=duplicate, game__status=Game.Status.STAGED).delete()
    tried = league.lobbies.filter(Q(number=None) | ~Q(court=""), status=Lobby.Status.CANCELLED)
    tried.filter(seats__player=duplicate).filter(seats__player=kept).delete()
    # One person sits a round out once, and only if neither name had a seat in it.
    for one, other in ((duplicate, kept), (kept, duplicate)):
        one.round_entries.filter(lobby=None, round__in=other.round_entries.values("round")).delete()
    pairs = league.wishes.annotate(count=Count("players")).filter(count=2).values("pk")
    Wish.objects.filter(pk__in=pairs, players=duplicate).filter(players=kept).delete()
    still_here = duplicate.attendances.filter(left_at=None).values("night")
    Attendance.objects.filter(player=kept, night__in=still_here).update(left_at=None)


def _repoint(key: "models.ForeignKey[Any, Any]", duplicate: Player, kept: Player) -> None:
    """Where each has a row and there may be only one, the duplicate's stays behind and goes with them."""
    rows = key.model._base_manager.filter(**{key.name: duplicate})
    if not _try_update(rows, {key.name: kept}):
        for pk in list(rows.values_list("pk", flat=True)):
            _try_update(rows.filter(pk=pk), {key.name: kept})


def _try_update(rows: models.QuerySet[Any], values: dict[str, Any]) -> bool:
    try:
        with transaction.atomic():
            rows.update(**values)
    except IntegrityError:
        return False
    return True
