"""Giving an opinion, and turning those that are due into the consensus that ratings read."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict, NotAllowed, Refusal, listed
from league.models import Device, Mode, Player, Role, User
from league.services.changes import log_event, writing
from league.signals import history_changed
from ratings.consensus.counting import SEVERAL, Voice, count_what_is_due
from ratings.consensus.scores import Scores, scores_of
from ratings.consensus.votes import Poll, opinion_of
from ratings.models import Consensus, Opinion
from ratings.queries.consensus import consensus_of
from ratings.queries.opinions import account_of, opinions_by

# More than anyone knows well, and few enough for a form.
MAX_PLACED = 500
# Beside a change in the ratings, a name in the log would say whose opinion had a part in it.
SOMEONE = Actor("Someone")
INSTANT = timedelta(microseconds=1)


def give_opinion(
    mode: Mode,
    actor: Actor,
    tiers: Sequence[Sequence[Player]],
    *,
    at_once: bool = False,
    device: Device | None = None,
) -> int:
    """Strongest first. It replaces their earlier one, and leaves them out. Returns how many it places."""
    if at_once:
        actor.require(Role.ORGANIZER, "A player's opinion waits for others, which keeps it secret.")
    ids = [[player.pk for player in tier if player != actor.player] for tier in tiers]
    _check_order([player for tier in tiers for player in tier], ids)
    scores = scores_of(ids)
    with writing(mode.league):
        if mode.league.players.filter(pk__in=scores).count() < len(scores):
            raise Conflict("A player was merged or removed meanwhile. Try again.", code="unknown_player")
        opinion = _own(mode, actor)
        if opinion.kind == Opinion.Kind.OPEN and not at_once:
            # Or it would go on counting for as long as the secret one waits.
            _store(opinion, {})
            opinion.refresh_from_db()
        opinion.kind = Opinion.Kind.OPEN if at_once else Opinion.Kind.SECRET
        opinion.user_id, opinion.device = account_of(actor), device
        opinion.tiers = {"players": ids} if actor.user or device else {}
        _replace(opinion, scores, "opinion.given")
    return len(scores)


def withdraw_opinion(mode: Mode, actor: Actor) -> None:
    """Like any change, it counts only together with others."""
    with writing(mode.league):
        opinion = _own(mode, actor)
        opinion.tiers = {}
        _replace(opinion, {}, "opinion.withdrawn")


def pass_on_opinion(mode: Mode, actor: Actor) -> None:
    """They are not asked again until someone new has played."""
    with writing(mode.league):
        _own(mode, actor).save()


def clear_opinions(mode: Mode, actor: Actor) -> None:
    """From now on. Earlier forecasts keep the consensus that they were made with."""
    with writing(mode.league):
        counting = consensus_of(mode)
        if mode.opinions.all().delete()[0] or counting:
            _publish(mode, dict.fromkeys(counting, 0.0))
            log_event(mode.league, actor, "opinion.cleared", mode)


def count_votes(mode: Mode, polls: Sequence[Poll]) -> None:
    """The closed votes for best player, newest first. Call it while `writing`."""
    scores, weight = opinion_of(polls)
    if scores:
        _keep_restored(mode)
        fields = {"scores": _packed(scores), "weight": weight}
        mode.opinions.update_or_create(kind=Opinion.Kind.VOTES, defaults=fields)
        _count(mode)


def forget_author(player: Player) -> None:
    """Call it while `writing`."""
    for opinion in Opinion.objects.filter(author=player):
        _delete(opinion)


def forget_player(player: Player) -> None:
    """Their own opinions, and their place in others'. The consensus stays, as their games do."""
    forget_author(player)
    for opinion in Opinion.objects.filter(mode__league=player.league):
        _unplace(opinion, player)
        opinion.counted = _without(opinion.counted, player)
        opinion.save()


def prepare_merge(duplicate: Player, kept: Player) -> None:
    """One person keeps their later opinion, and the kept name's place. Call it while `writing`, first."""
    theirs = Opinion.objects.filter(author__in=[duplicate, kept])
    in_order = sorted(theirs, key=lambda opinion: (bool(opinion.placed), opinion.answered_at))
    for earlier in theirs.exclude(pk__in={opinion.mode_id: opinion.pk for opinion in in_order}.values()):
        _delete(earlier)
    for opinion in Opinion.objects.filter(mode__league=kept.league):
        if kept.pk in opinion.placed:
            _unplace(opinion, duplicate)
        if kept.pk in _unpacked(opinion.counted):
            opinion.counted = _without(opinion.counted, duplicate)
        opinion.save()
    replay_consensus_on(duplicate)
    own = Consensus.objects.filter(player=kept, mode=OuterRef("mode"), at__lte=OuterRef("at"))
    Consensus.objects.filter(Exists(own), player=duplicate).delete()


def hand_to_account(device: Device, user: User) -> None:
    """What a browser was shown, the account that takes its place is shown."""
    Opinion.objects.filter(device=device, author=device.player).update(device=None, user=user)


def replay_consensus_on(player: Player) -> None:
    """It is about to go, or to be another player's."""
    if first := Consensus.objects.filter(player=player).first():
        history_changed.send(Consensus, league=player.league, mode=None, since=(first.at - INSTANT, 0))


def check_count(players: int) -> None:
    if players > MAX_PLACED:
        raise Refusal(f"Place at most {MAX_PLACED} players.", code="too_many_players")


def _check_order(players: Sequence[Player], tiers: Sequence[Sequence[int]]) -> None:
    check_count(len(players))
    if twice := [player.name for player, count in Counter(players).items() if count > 1]:
        raise Refusal(f"{listed(twice)} cannot be listed twice.", code="duplicate_player")
    if sum(map(bool, tiers)) < 2:
        message = "Put at least one player above another."
        if len(players) > sum(map(len, tiers)):
            message += " Your own name does not count."
        raise Refusal(message, code="too_few_players")


def _own(mode: Mode, actor: Actor) -> Opinion:
    """Not yet saved. Call it while `writing`."""
    if not actor.is_organizer and actor.acting_for().is_put_out:
        raise NotAllowed("A player who was put out gives no opinion.")
    _keep_restored(mode)
    opinion, *others = opinions_by(mode, actor) or [Opinion(mode=mode, user_id=account_of(actor))]
    for other in others:
        _delete(other)
    if others:
        opinion.refresh_from_db()
    opinion.author, opinion.answered_at = actor.player, timezone.now()
    return opinion


def _replace(opinion: Opinion, scores: Scores, action: str) -> None:
    if _unpacked(opinion.scores) != scores:
        opinion.is_waiting = True
        log_event(opinion.mode.league, SOMEONE, action, opinion.mode)
    _store(opinion, scores)


def _store(opinion: Opinion, scores: Scores) -> None:
    toggled = (scores.keys() ^ set(opinion.placed)) & _unpacked(opinion.counted).keys()
    opinion.scores = _packed(scores)
    opinion.save()
    _count(opinion.mode, toggled)


def _delete(opinion: Opinion) -> None:
    if opinion.kind == Opinion.Kind.OPEN:
        _store(opinion, {})
    elif opinion.counted:
        opinion.mode.opinions.create(kind=Opinion.Kind.LEFT, counted=opinion.counted)
    opinion.delete()


def _unplace(opinion: Opinion, player: Player) -> None:
    opinion.scores = _without(opinion.scores, player)
    if tiers := opinion.tiers.get("players"):
        opinion.tiers = {"players": [[each for each in tier if each != player.pk] for tier in tiers]}


def _keep_restored(mode: Mode) -> None:
    """A consensus with no opinions behind it would be lost to the first new one."""
    if not mode.opinions.exists() and (scores := _packed(consensus_of(mode))):
        mode.opinions.create(kind=Opinion.Kind.RESTORED, scores=scores, counted=scores, weight=SEVERAL)


def _count(mode: Mode, toggled: Collection[int] = ()) -> None:
    opinions = list(mode.opinions.filter(~Q(scores={}) | ~Q(counted={})))
    accounts = dict(mode.league.players.values_list("pk", "user"))
    voices = [_voice(opinion, accounts) for opinion in opinions]
    news = count_what_is_due(voices, toggled)
    for opinion, voice in zip(opinions, voices, strict=True):
        counted, is_waiting = _packed(voice.counted), voice.is_waiting and not voice.is_open
        if (counted, is_waiting) != (opinion.counted, opinion.is_waiting):
            mode.opinions.filter(pk=opinion.pk).update(counted=counted, is_waiting=is_waiting)
    mode.opinions.filter(kind=Opinion.Kind.LEFT, counted={}).delete()
    known = consensus_of(mode, news)
    _publish(mode, {player: score for player, score in news.items() if score != known.get(player, 0)})


def _voice(opinion: Opinion, accounts: Mapping[int, int | None]) -> Voice:
    """By each player's account. A merge or a claim can leave an author in their own opinion."""
    counted = {each: score for each, score in _unpacked(opinion.counted).items() if each in accounts}
    scores = {
        each: score
        for each, score in _unpacked(opinion.scores).items()
        if each in accounts and each != opinion.author_id and accounts[each] != (opinion.user_id or 0)
    }
    has_left = opinion.kind == Opinion.Kind.LEFT
    is_open = opinion.kind != Opinion.Kind.SECRET and not has_left
    return Voice(scores, counted, opinion.is_waiting, is_open, opinion.weight, has_left)


def _publish(mode: Mode, scores: Scores) -> None:
    if not scores:
        return
    # A game's time may be a little ahead of the clock, and the clock may have been set back.
    latest = mode.games.aggregate(at=Max("sort_time")), mode.consensus.aggregate(at=Max("at"))
    at = max([timezone.now(), *(each["at"] + INSTANT for each in latest if each["at"])])
    day = mode.league.today()
    Consensus.objects.bulk_create(
        Consensus(mode=mode, player_id=player, at=at, day=day, score=score)
        for player, score in scores.items()
    )
    history_changed.send(Consensus, league=mode.league, mode=mode, since=(at, 0))


def _without(stored: Mapping[str, Sequence[Any]], player: Player) -> dict[str, list[Any]]:
    return _packed({each: score for each, score in _unpacked(stored).items() if each != player.pk})


def _packed(scores: Scores) -> dict[str, list[Any]]:
    return {"players": list(scores), "scores": list(scores.values())} if scores else {}


def _unpacked(stored: Mapping[str, Sequence[Any]]) -> dict[int, float]:
    return dict(zip(stored.get("players", ()), stored.get("scores", ()), strict=True))
