"""Adding a list of players. It is checked before the lock is taken, and stored in a few statements."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from league.actors import Actor
from league.bulk import insert_objects
from league.errors import Conflict, Refusal
from league.models import Event, HeldPlayer, ImportBatch, League, Player
from league.names import name_key
from league.queries.leagues import find_mode
from league.queries.players import players_named
from league.right_of_way import giving_way
from league.services.changes import as_part_of, new_event, writing
from league.services.members import check_may_relink
from league.services.players import batch_name, replay_games_of, store_players, unsaved_player
from league.sheets.roster import RosterEntry

# They share one transaction.
MAX_ROSTER = 2000
# What a roster can say of a player, and the value of each until something does.
ROSTER_FIELDS = {"first_guess": None, "discord_id": "", "steam_id": ""}
_IDS = {"discord_id": "Discord", "steam_id": "Steam"}

# A player, and the values that a line has replaced.
Change = tuple[Player, dict[str, Any]]


def add_roster(
    league: League,
    actor: Actor,
    entries: Sequence[RosterEntry],
    *,
    name: str = "Pasted names",
    new_people: Collection[str] = (),
    on_lock: Callable[[], None] = lambda: None,
    on_stored: Callable[[int, int], None] = lambda added, known: None,
) -> tuple[int, int]:
    """Add the new names, and give known ones the details that the list has. Returns how many of each.

    It is listed among the imports, where it can be undone. `new_people` are not whom their aliases stand for.
    """
    if len(entries) > MAX_ROSTER:
        raise Refusal(
            f"Add at most {MAX_ROSTER:,} players at a time.", code="too_many_players", field="names"
        )
    listed = [(entry, _as_player(league, entry)) for entry in giving_way(entries)]
    with writing(league):
        on_lock()
        known = known_in_roster(league, entries, new_people)
        new, changes = _compare(league, actor, listed, known)
        if new or changes:
            batch = league.imports.create(mode=find_mode(league), name=batch_name(name), is_roster=True)
            _store(batch, actor, new, changes)
            insert_objects([HeldPlayer(batch=batch, player=each) for each in set(known.values())])
        on_stored(len(new), len(entries) - len(new))
    return len(new), len(entries) - len(new)


def known_in_roster(
    league: League, entries: Sequence[RosterEntry], new_people: Collection[str] = ()
) -> dict[str, Player]:
    others = set(map(name_key, new_people))
    known = players_named(league, [entry.name for entry in entries])
    return {name: each for name, each in known.items() if name_key(name) not in others - {each.key}}


@contextmanager
def _on_line(entry: RosterEntry) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        message = f"Line {entry.line}, {entry.name}: {refusal.message}"
        raise Refusal(message, code=refusal.code, field="names") from refusal


def _as_player(league: League, entry: RosterEntry) -> Player:
    with _on_line(entry):
        ids = {field: getattr(entry, field) for field in _IDS}
        return unsaved_player(league, entry.name, is_guest=entry.is_guest, first_guess=entry.guess, **ids)


def _compare(
    league: League, actor: Actor, listed: Sequence[tuple[RosterEntry, Player]], known: Mapping[str, Player]
) -> tuple[list[Player], list[Change]]:
    """Those who are new, and whose details differ from what they were."""
    new: dict[str, Player] = {}
    changes = []
    taken = {field: set(league.players.values_list(field, flat=True)) for field in _IDS}
    for entry, given in listed:
        with _on_line(entry):
            player = known.get(entry.name)
            was = {field: getattr(player, field) for field in ROSTER_FIELDS} if player else ROSTER_FIELDS
            before = {
                field: was[field]
                for field, empty in ROSTER_FIELDS.items()
                if getattr(given, field) not in (empty, was[field])
            }
            for field in before.keys() & _IDS:
                if getattr(given, field) in taken[field]:
                    raise Refusal(f"Another player has that {_IDS[field]} id.")
                taken[field].discard(before[field])
                taken[field].add(getattr(given, field))
            if player is None and new.setdefault(given.key, given) is not given:
                raise Conflict(f"There is already a player called {new[given.key].name}.", code="name_taken")
            if player and player.user_id and "discord_id" in before:
                check_may_relink(player, actor)
        if before:
            for field in before:
                setattr(player or given, field, getattr(given, field))
            changes.append((player or given, before))
    return list(new.values()), changes


def _store(batch: ImportBatch, actor: Actor, new: Sequence[Player], changes: Sequence[Change]) -> None:
    league, stored = batch.league, [(player, before) for player, before in changes if player.pk]
    insert_objects([player for player, _ in stored], update=list(ROSTER_FIELDS))
    for player in new:
        player.batch_id = batch.pk
    with as_part_of(batch):
        store_players(league, actor, new)
        _log_details(league, actor, changes)
    if guessed := [player for player, before in stored if "first_guess" in before]:
        replay_games_of(*guessed)


def _log_details(league: League, actor: Actor, changes: Sequence[Change]) -> None:
    def event(player: Player, before: dict[str, Any]) -> Event:
        after = {field: getattr(player, field) for field in before}
        return new_event(
            league, actor, "player.changed", player, before=before, after=after, organizers_only=True
        )

    insert_objects([event(*change) for change in changes])
