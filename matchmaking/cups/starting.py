"""Starting a cup: all of it, or none."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from league.actors import Actor
from league.errors import Conflict, Refusal
from league.models import Mode
from league.names import clean_name
from league.services.changes import log_event, validate, writing
from matchmaking.algorithms.cups import ties
from matchmaking.algorithms.cups.draws import Format, draw
from matchmaking.courts.following import fill_now
from matchmaking.courts.plans import set_courts
from matchmaking.cups.entrants import Entry, checked_entries, seeded
from matchmaking.cups.following import follow
from matchmaking.lobbies.checks import moved_on
from matchmaking.models import CourtPlan, Cup, Entrant, Tie
from matchmaking.nights.attendance import attend, begin
from matchmaking.nights.queries import night_for
from ratings.queries.table_rules import rules_of

MAX_DAYS_APART = 60
LATEST_DAY = timedelta(days=10 * 366)


@dataclass(frozen=True, kw_only=True)
class CupOrder:
    name: str
    entries: Sequence[Entry]
    format: Format = field(default_factory=Format)
    seeding: str = "rating"
    # With it, each round has its day.
    starts_on: date | None = None
    days_apart: int = 7
    # With them, its entrants are here tonight, and its games are given these courts as they come free.
    courts: int | Sequence[str] | None = None


def start_cup(mode: Mode, actor: Actor, order: CupOrder, *, token: str = "") -> Cup:
    """A token seen before stores nothing new."""
    league, drawn = mode.league, draw(order.format, len(order.entries))
    _check_dates(mode, order)
    entries = seeded(mode, checked_entries(order.entries), order.seeding)
    players, rules = [player.pk for entry in entries for player in entry.players], rules_of(mode)
    cup = Cup(league=league, mode=mode, name=clean_name(order.name), format=order.format.kind, token=token)
    cup.points = [rules.win_points, rules.draw_points, rules.loss_points]
    validate(cup, constraints=False)
    with writing(league):
        if token and (earlier := league.cups.filter(token=token).first()):
            return earlier
        if league.players.filter(pk__in=players).count() < len(players):
            raise moved_on("One of these players has been merged or removed meanwhile.")
        if gone := league.players.filter(pk__in=players, is_put_out=True).first():
            raise Conflict(
                f"{gone.name} is no longer in the league.", code="player_put_out", field="entrants"
            )
        cup.save()
        _store(cup, entries, drawn, order)
        log_event(league, actor, "cup.started", cup, after={"format": cup.format, "entrants": len(entries)})
        if order.courts is not None:
            night = begin(night_for(mode, players), actor)
            attend(night, actor, players)
            set_courts(
                night, actor, way=CourtPlan.Way.CUP, cup=cup, courts=order.courts, total=None, is_paused=False
            )
        follow(cup.pk)
    if order.courts is not None:
        fill_now(night)
    cup.refresh_from_db()
    return cup


def check_day(mode: Mode, day: date, field: str) -> None:
    today = mode.league.today()
    if not today <= day <= today + LATEST_DAY:
        raise Refusal("Choose today, or a day in the next ten years.", code="bad_date", field=field)


def _check_dates(mode: Mode, order: CupOrder) -> None:
    if order.starts_on:
        check_day(mode, order.starts_on, "starts_on")
    if not 1 <= order.days_apart <= MAX_DAYS_APART:
        message = f"Rounds are from 1 to {MAX_DAYS_APART} days apart."
        raise Refusal(message, code="bad_date", field="days_apart")
    if order.starts_on and order.courts is not None:
        message = "Play it tonight on courts, or give its rounds their days, but not both."
        raise Refusal(message, code="bad_format", field="courts")


def _store(cup: Cup, entries: Sequence[Entry], drawn: Sequence[ties.Tie], order: CupOrder) -> None:
    entrants = Entrant.objects.bulk_create(
        Entrant(cup=cup, seed=seed, name=entry.name) for seed, entry in enumerate(entries, 1)
    )
    member = Entrant.players.through
    member.objects.bulk_create(
        member(entrant=entrant, player=player)
        for entrant, entry in zip(entrants, entries, strict=True)
        for player in entry.players
    )
    in_groups = max((tie.round for tie in drawn if tie.stage == ties.GROUP), default=0)

    def row(tie: ties.Tie) -> Tie:
        is_knockout = tie.stage != ties.GROUP
        rounds_before = tie.round - 1 + in_groups * is_knockout
        first, second = (source.number if source.kind == "seed" else None for source in tie.sources)
        return Tie(
            cup=cup,
            **{
                name: getattr(tie, name)
                for name in ("number", "stage", "round", "position", "group", "best_of")
            },
            rounds_left=(drawn[-1].round - tie.round) * is_knockout,
            sources=tie.sources,
            first=first,
            second=second,
            day=order.starts_on and order.starts_on + timedelta(days=order.days_apart * rounds_before),
        )

    Tie.objects.bulk_create(map(row, drawn))
