"""Making a league from an archive.

It is built hidden, in short transactions, and shown in one step. Whatever is left hidden is swept away.
Rows get new ids in their old order, which keeps the order of games that share a time. A field that the
archive lacks gets its default. Ratings are then replayed from the games.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from secrets import token_hex
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction
from django.db.models import Count, F, Max
from django.utils import timezone

from evenside.models.references import JSON_WITH_PLAYERS, with_players_changed
from evenside.transfer.archive.reading import Archive, damaged
from evenside.transfer.archive.tables import LEAGUE_FIELDS, TABLES, Table
from league.actors import Actor
from league.bulk import insert_rows
from league.errors import Conflict
from league.models import Alias, Event, League, Mode, Participation, Player, Role, Team
from league.names import name_key
from league.results import ALL_LOST, ALL_WON
from league.services.changes import log_event, validate, writing
from league.services.deletion import LEASE as HIDDEN
from league.services.deletion import Part, hidden_slug, parts_of, relations_to
from league.services.leagues import check_stat_names
from league.services.mode_words import check_stored_words
from league.signals import history_changed, mode_saved
from league.work.jobs import Progress
from league.work.leases import hold
from matchmaking.contests.maps import checked_pool
from matchmaking.courts.plans import check_stored_courts
from matchmaking.cups.queries import check_stored_cup
from matchmaking.models import CourtPlan
from ratings.models import Ladder
from ratings.services.table_rules import check_stored_rules
from ratings.systems.registry import create_system

ROWS_A_CHUNK = 1000
# Of the league itself, which one that is restored into takes from the archive.
_SETTINGS = ("time_zone", "players_record", "has_titles")
# An event's subject is the model that its noun names, or else one of these.
_SUBJECTS = {
    "file": "importbatch",
    "import": "importbatch",
    "draft": "lobby",
    "map": "lobby",
    "rating_system": "ladder",
} | dict.fromkeys(
    ["grades", "matching_rules", "opinion", "ratings", "report_rules", "table", "tier", "tiers"], "mode"
)

# By a model's name, its rows' new ids by their old ones.
NewIds = dict[str, dict[int, int]]


def restore_league(
    actor: Actor, archive: Archive, slug: str = "", progress: Progress = lambda _: None
) -> League:
    """As a new league, by default under its old short name."""
    with _refusing_damage("the league"):
        league = League(**{name: archive.league[name] for name in LEAGUE_FIELDS})
        league.slug = slug or league.slug
        _check_free(league.slug)
        validate(league)
    with _built_hidden(archive, progress) as built:
        _check_free(league.slug)
        if actor.user:
            built.memberships.create(user=actor.user, role=Role.OWNER)
        _show(built, league, actor, archive)
    return built


def check_empty(league: League) -> None:
    if league.players.exists() or league.games.exists():
        message = "An archive is restored into a league with no players or games. Make a new league for it."
        raise Conflict(message, code="league_not_empty")


def restore_into(
    league: League,
    actor: Actor,
    archive: Archive,
    progress: Progress = lambda _: None,
    on_shown: Callable[[], None] = lambda: None,
) -> League:
    """The restored league takes this one's place, with its name, its members and whether it is public.

    Moving this one's few rows over is brief, where moving the archive's would not be.
    """
    check_empty(league)
    with _built_hidden(archive, progress) as built, writing(league):
        check_empty(league)
        on_shown()
        replaced = League.objects.get(pk=league.pk)
        replaced.uploads.update(mode=built.modes.get(is_default=True))
        archived = {table.model for table in TABLES} - {Event}
        for relation in relations_to(League):
            if relation.related_model not in archived:
                relation.related_model._base_manager.filter(league=league).update(league=built)
        League.objects.filter(pk=league.pk).delete()
        _show(built, replaced, actor, archive)
    return built


def _check_free(slug: str) -> None:
    if League.objects.filter(slug=slug).exists():
        message = f"There is already a league “{slug}”. Give this one another short name."
        raise Conflict(message, code="name_taken")


@contextmanager
def _built_hidden(archive: Archive, progress: Progress) -> Iterator[League]:
    """Gives the league complete and checked, inside the transaction that is to show it."""
    with _refusing_damage("the league"):
        league = League(name="Restoring", **{name: archive.league[name] for name in _SETTINGS})
        league.slug, league.is_hidden = token_hex(16), True
        validate(league)
    league.slug = hidden_slug()
    with ExitStack() as until_done:
        with transaction.atomic():
            league.save()
            lease = until_done.enter_context(hold(HIDDEN, league.pk))
        assert lease
        part = parts_of(league, lease, hidden=True)
        ids: NewIds = defaultdict(dict)
        done, total = 0, sum(len(archive.table(table.name).rows) for table in TABLES)
        for table in TABLES:
            with _refusing_damage(f"the table “{table.name}”"):
                for count in _restore_table(league, table, archive, ids, part):
                    done += count
                    progress(done / total)
        if not league.modes.filter(is_default=True).exists():
            raise damaged("it has no default mode")
        for check in (_check_games, _check_ways_to_play):
            check(league)
            lease.keep_alive()
        with part():
            yield league
    if league.is_hidden:
        raise Conflict("The import was interrupted and stored nothing. Try again.", code="interrupted")


def _show(built: League, like: League, actor: Actor, archive: Archive) -> None:
    built.refresh_from_db()
    for name in ("name", "slug", "is_public", "is_demo"):
        setattr(built, name, getattr(like, name))
    # Pages that were open on the league that it replaces must find it changed.
    built.revision, built.is_hidden = built.revision + like.revision + 1, False
    built.save()
    _set_up_ratings(built)
    counts = {"games": archive.games, "new_players": archive.players}
    last = log_event(built, actor, "archive.restored", after=counts)
    # Old games are not news.
    built.webhooks.update(cursor=last.pk)


@contextmanager
def _refusing_damage(part: str) -> Iterator[None]:
    try:
        yield
    except (ValidationError, IntegrityError, DataError, LookupError, TypeError, ValueError, AttributeError):
        raise damaged(f"{part} holds something impossible") from None


def _restore_table(league: League, table: Table, archive: Archive, ids: NewIds, part: Part) -> Iterator[int]:
    """Yields the number of rows in each chunk that it has stored."""
    model, stored = table.model, archive.table(table.name)
    columns = [field for field in model._meta.concrete_fields if field.name != "id"]
    readers = {field.name: _reader(field, ids) for field in table.fields if field.name in stored.fields}
    defaults = {field.name: _default(field, league) for field in columns}
    last = model._base_manager.aggregate(last=Max("pk"))["last"] or 0
    for start in range(0, len(stored.rows), ROWS_A_CHUNK):
        rows = []
        for old in stored.rows[start : start + ROWS_A_CHUNK]:
            given = dict(zip(stored.fields, old, strict=True))
            row = defaults | {name: read(given[name]) for name, read in readers.items()}
            _derive(model, row, ids)
            rows.append(list(row.values()))
        with part():
            insert_rows(model, list(defaults), rows)
        yield len(rows)
    if model is Participation:
        return
    new = table.rows_of(league).filter(**{"pk__gt": last} if model._meta.auto_field else {})
    new_ids = ids[str(model._meta.model_name)]
    new_ids.update(
        zip((row[0] for row in stored.rows), new.order_by("pk").values_list("pk", flat=True), strict=True)
    )
    for field in table.fields:
        if field.related_model is model and field.name in stored.fields:
            for old in stored.rows:
                if other := new_ids.get(old[stored.fields.index(field.name)]):
                    with part():
                        model._base_manager.filter(pk=new_ids[old[0]]).update(**{field.name: other})


def _default(field: "models.Field[Any, Any]", league: League) -> Any:
    if field.related_model is League:
        return league.pk
    return (
        timezone.now() if isinstance(field, models.DateTimeField) and not field.null else field.get_default()
    )


def _reader(field: "models.Field[Any, Any]", ids: NewIds) -> Callable[[Any], Any]:
    if isinstance(field, models.ForeignKey):
        new_ids = ids[str(field.related_model._meta.model_name)]
        # An optional link may be to something that was left out, such as an undone import.
        return new_ids.get if field.null else new_ids.__getitem__
    if field.name in JSON_WITH_PLAYERS.get(field.model._meta.label, ("", ()))[1]:
        # No player has the id 0, so one who was removed stays so.
        return partial(with_players_changed, key=field.name, change=lambda old: ids["player"].get(old, 0))
    if isinstance(field, models.JSONField):
        return lambda value: value
    allowed = {value for value, _ in field.flatchoices}

    def read(value: Any) -> Any:
        value = field.to_python(value)
        field.run_validators(value)
        if allowed and value and value not in allowed:
            raise ValueError(value)
        return value

    return read


def _derive(model: type[models.Model], row: dict[str, Any], ids: NewIds) -> None:
    if model in (Player, Alias):
        row["key"] = name_key(row["name"])
    elif model is Ladder:
        row["is_ready"] = row["is_official"]
    elif model is Event:
        noun = row["action"].partition(".")[0]
        row["subject_id"] = ids[_SUBJECTS.get(noun, noun)].get(row["subject_id"])
        for name in {"game", "lobby", "queue"} & row["after"].keys():
            if isinstance(row["after"][name], int):
                row["after"][name] = ids[name].get(row["after"][name])


def _check_games(league: League) -> None:
    games = league.games.annotate(count=Count("teams"), last=Max("teams__rank"))
    if (
        games.filter(count__lt=2).exclude(count=1, rated=False, last__in=(ALL_WON, ALL_LOST)).exists()
        or Team.objects.filter(game__league=league, participations=None).exists()
        or Participation.objects.filter(game__league=league).exclude(team__game=F("game")).exists()
    ):
        raise damaged("a game lacks its teams or players")
    with _refusing_damage("a game's sets"):
        _check_sets(league)


def _check_sets(league: League) -> None:
    teams = Team.objects.filter(game__league=league, sets__isnull=False).order_by("game_id")
    for _, rows in groupby(teams.values_list("game", "sets").iterator(), itemgetter(0)):
        first, second = (sets or () for _, sets in rows)
        if not all(type(score) is int for pair in zip(first, second, strict=True) for score in pair):
            raise ValueError(first, second)


def _check_ways_to_play(league: League) -> None:
    with _refusing_damage("a cup"):
        for cup in league.cups.all():
            check_stored_cup(cup)
    with _refusing_damage("a pool of maps"):
        pools = [*league.queues.values_list("maps"), *league.contests.values_list("pool", "banned", "maps")]
        for maps in chain(*pools):
            checked_pool(maps)
    with _refusing_damage("a night's courts"):
        for plan in CourtPlan.objects.filter(night__league=league).select_related("night__mode"):
            check_stored_courts(plan)


def _set_up_ratings(league: League) -> None:
    for mode in league.modes.all():
        check_stat_names(mode.stat_names)
        with _refusing_damage("a mode's teams"):
            check_stored_words(mode)
        with _refusing_damage("a table's rules"):
            check_stored_rules(mode)
        with _refusing_damage("a mode's rating settings"):
            mode_saved.send(Mode, mode=mode)
            for ladder in mode.ladders.all():
                create_system(ladder.system, ladder.settings)
        if not mode.ladders.filter(is_official=True).exists():
            raise damaged("a mode has no official rating")
    history_changed.send(League, league=league, mode=None, since=None)
