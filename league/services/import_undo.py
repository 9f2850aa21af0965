"""Taking an import out again: its games and players are staged, and what else it changed is changed back."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import asdict, dataclass
from datetime import date, datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Subquery, TextField, Value
from django.db.models.functions import Coalesce, Concat

from league.actors import Actor
from league.bulk import insert_objects
from league.errors import Conflict, Refusal
from league.models import Alias, Event, Game, HeldPlayer, ImportBatch, League, Participation
from league.names import name_key
from league.queries.games import position_of, stored_teams
from league.services.changes import log_event, writing
from league.services.deletion import Part, parts_of
from league.services.games import Edit, edit_games, logged_facts, logged_teams, snapshot_of
from league.services.imports import CORRECTIONS_A_PART, hiding, importing_alone
from league.services.leagues import update_mode
from league.services.players import give_alias, release_name, replay_games_of
from league.services.roster import ROSTER_FIELDS
from league.signals import history_changed
from league.timing import timing_of
from league.work.kept import outdate_reports


@dataclass(frozen=True)
class UndoReport:
    games: int
    players_removed: int
    # Games that another import holds too.
    games_kept: int
    corrections: int
    # Corrections that another import holds too, or that were edited since.
    corrections_kept: int

    @property
    def logged(self) -> dict[str, int]:
        return {name: n for name, n in asdict(self).items() if n or name in ("games", "players_removed")}


def undo_import(
    batch: ImportBatch, actor: Actor, needed_players: Callable[[], Collection[int]]
) -> UndoReport:
    """What was changed by hand since stays as it is, except in the games that go."""
    league = batch.league
    with importing_alone(league) as lease:
        if not league.imports.filter(pk=batch.pk, is_staged=False).exists():
            raise Conflict("This import has been undone already.", code="already_undone")
        had_games, had_corrections = batch.games.count(), len(_corrected_games(batch))
        corrections = 0
        if is_long := had_corrections > CORRECTIONS_A_PART:
            corrections = _reverse_in_parts(batch, actor, parts_of(league, lease))
        with writing(league):
            lease.renew()
            league.imports.filter(pk=batch.pk).update(is_staged=True)
            _hand_over(batch)
            if not is_long:
                corrections = edit_games(league, actor, _reversed(batch, _corrected_games(batch)))
            first = batch.games.order_by("sort_time", "id").first()
            games = batch.games.update(status=Game.Status.STAGED)
            changes = list(batch.events.filter(action="player.changed").order_by("-id"))
            _take_back_details(league, actor, changes)
            players = _remove_players(batch, needed_players())
            _give_back_names(league, actor, changes)
            _turn_scores_back(batch, actor)
            report = UndoReport(games, players, had_games - games, corrections, had_corrections - corrections)
            log_event(league, actor, "import.undone", batch, after=report.logged)
            outdate_reports(league)
            if first:
                history_changed.send(Game, league=league, mode=None, since=position_of(first))
    return report


def _corrected_games(batch: ImportBatch) -> list[int]:
    """Without those that go with it."""
    return sorted(set(batch.corrected_rows.exclude(game__batch=batch).values_list("game", flat=True)))


def _reverse_in_parts(batch: ImportBatch, actor: Actor, part: Part) -> int:
    """If this is cut short, the import is still listed, and undoing it again does the rest."""
    with part():
        _hand_over(batch)
    count, ids = 0, _corrected_games(batch)
    for start in range(0, len(ids), CORRECTIONS_A_PART):
        with part():
            count += edit_games(
                batch.league, actor, _reversed(batch, ids[start : start + CORRECTIONS_A_PART])
            )
    return count


def _hand_over(batch: ImportBatch) -> None:
    """What another import holds too becomes that one's, and goes only when it is undone as well."""
    others = batch.league.imports.filter(is_staged=False).order_by("id")
    for other in others.filter(mode=batch.mode_id, is_roster=False):
        batch.games.filter(_is_held(other, "pk")).update(batch=other)
        if other.pk > batch.pk:
            batch.corrected_rows.filter(_is_held(other, "game")).update(batch=other)
            batch.events.filter(_is_held(other, "subject_id"), action="game.edited").update(batch=other)
    for other in others.filter(is_roster=True):
        listed = other.held_players.values("player")
        batch.players.filter(pk__in=listed).update(batch=other)
        if other.pk > batch.pk:
            details = batch.events.filter(action="player.changed", after__has_any_keys=list(ROSTER_FIELDS))
            details.filter(subject_id__in=listed).update(batch=other)
    if heir := others.filter(continues=batch).first():
        others.filter(continues=batch).exclude(pk=heir.pk).update(continues=heir)
        others.filter(pk=heir.pk).update(continues=None)
    HeldPlayer.objects.filter(batch=batch).delete()


def _is_held(batch: ImportBatch, game: str) -> Exists:
    return Exists(batch.held_games.filter(first__lte=OuterRef(game), last__gte=OuterRef(game)))


def _reversed(batch: ImportBatch, ids: Sequence[int]) -> Iterator[Edit]:
    """Its corrections of these games."""
    league = batch.league
    # The earliest is last, and so wins.
    rows = batch.corrected_rows.filter(game__in=ids).order_by("-id")
    old_times = dict(rows.values_list("game", "old_sort_time"))
    events = defaultdict[int | None, list[Event]](list)
    for event in batch.events.filter(action="game.edited", subject_id__in=ids).order_by("-id"):
        events[event.subject_id].append(event)
    teams = stored_teams(ids)
    for game in league.games.visible().filter(pk__in=ids).select_related("mode"):
        now = logged_facts(snapshot_of(game, teams[game.pk]))
        old = dict(now)
        for event in events[game.pk]:
            old |= {
                name: value for name, value in event.before.items() if _same(old[name], event.after[name])
            }
        old_teams = logged_teams(old)
        players = {player for team in old_teams for player in team.players}
        seated = {player for team in teams[game.pk] for player in team.players}
        if players - seated and league.players.filter(pk__in=players).count() < len(players):
            old_teams = teams[game.pk]
        fields = {name: old[name] for name in ("map", "notes", "rated", "is_forfeit")}
        if old["played_at"] != now["played_at"]:
            fields |= _timing(league, old["played_at"], old_times[game.pk])
        yield Edit(game, teams[game.pk], old_teams, fields)


def _same(one: Any, other: Any) -> bool:
    """Saving a game's form may only reorder its teams, or add empty lines of stats."""
    if isinstance(one, list):
        return _seats(one) == _seats(other)
    return one == other


def _seats(teams: Sequence[Mapping[str, Any]]) -> dict[int, object]:
    return {
        player: (set(team["players"]), team["rank"], team["score"], team.get("sets"), line)
        for team in teams
        for player, line in zip(team["players"], team["stats"] or [{}] * len(team["players"]), strict=True)
    }


def _timing(league: League, played_at: str | None, sort_time: datetime) -> dict[str, Any]:
    if played_at is None:
        day = sort_time.astimezone(league.zone).date()
        return {"sort_time": sort_time, "precision": Game.Precision.UNDATED, "day": day, "clock": None}
    when = datetime.fromisoformat(played_at) if "T" in played_at else date.fromisoformat(played_at)
    return {**timing_of(league, when), "sort_time": sort_time}


def _take_back_details(league: League, actor: Actor, changes: Sequence[Event]) -> None:
    """The aliases that its merges made, and the ids and first guesses that a roster gave."""
    players = league.players.in_bulk({event.subject_id for event in changes})
    taken = {name: set(league.players.values_list(name, flat=True)) for name in ROSTER_FIELDS if changes}
    changed, guessed = [], []
    for event in changes:
        if not (player := players.get(event.subject_id)):
            continue
        alias = event.after.get("alias")
        if alias and player.aliases.filter(key=name_key(alias)).exists():
            release_name(league, actor, alias)
        for name in event.after.keys() & ROSTER_FIELDS:
            if (now := getattr(player, name)) == event.after[name]:
                old = event.before[name]
                setattr(player, name, "" if name != "first_guess" and old in taken[name] else old)
                taken[name].discard(now)
                taken[name].add(old)
                changed.append(copy(player))
                guessed += [player] * (name == "first_guess")
    # Step by step, since an id may pass from one player to another.
    insert_objects(changed, update=list(ROSTER_FIELDS))
    if guessed:
        replay_games_of(*guessed)


def _remove_players(batch: ImportBatch, needed: Collection[int]) -> int:
    playing = Participation.objects.filter(game__in=batch.league.games.visible())
    players = batch.players.filter(user=None, discord_id="", steam_id="", first_guess=None)
    players = players.exclude(pk__in=playing.filter(player__batch=batch).values("player"))
    players = players.exclude(pk__in=needed)
    Alias.objects.filter(player__in=players).delete()
    hidden_key = Concat(Value(hiding(batch)), F("key"), output_field=TextField())
    removed = players.update(is_staged=True, key=hidden_key)
    # Those who stay for another import's games go with that one.
    heirs = playing.filter(player=OuterRef("pk"), game__batch__isnull=False).values("game__batch")
    batch.players.update(batch=Coalesce(Subquery(heirs[:1]), F("batch")))
    return removed


def _give_back_names(league: League, actor: Actor, changes: Sequence[Event]) -> None:
    """The aliases that it took for someone else, unless that someone has stayed."""
    for event in changes:
        name = event.before.get("alias") or event.before.get("former_name")
        if name and (player := league.players.filter(pk=event.subject_id or 0).first()):
            with suppress(Refusal):
                give_alias(player, actor, name, is_former="former_name" in event.before)


def _turn_scores_back(batch: ImportBatch, actor: Actor) -> None:
    if event := batch.events.filter(action="mode.changed", before__has_key="high_score_wins").first():
        # Refused while the mode has other games with scores, which rest on it.
        with suppress(Conflict):
            update_mode(batch.mode, actor, high_score_wins=event.before["high_score_wins"])
