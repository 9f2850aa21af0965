from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db.models import Max

from league.actors import Actor
from league.bulk import insert_objects
from league.errors import Conflict, Refusal
from league.models import Alias, Game, League, Player, User
from league.names import clean_name, name_key
from league.queries.games import position_of
from league.queries.players import is_reference, lookup_players, players_in_use, players_named, unknown_player
from league.services.changes import before_first_write, log_event, log_events, save_changes, validate, writing
from league.services.members import check_may_relink
from league.signals import history_changed, player_leaving
from league.work.kept import outdate_reports

# Shown in the activity log to organizers alone.
PRIVATE_FIELDS = frozenset({"discord_id", "steam_id", "user", "first_guess"})


def create_player(league: League, actor: Actor, name: str, **fields: Any) -> Player:
    with writing(league):
        name = free_name(league, name)
        player = Player(league=league, name=name, key=name_key(name), **fields)
        _check_member(league, player.user)
        check_discord_id(player.discord_id)
        validate(player)
        release_name(league, actor, name)
        player.save()
        log_event(league, actor, "player.added", player)
    return player


def batch_name(file_name: str) -> str:
    return "".join(filter(str.isprintable, file_name))[:200]


def update_player(player: Player, actor: Actor, **changes: Any) -> Player:
    league = player.league
    with writing(league):
        if "name" in changes:
            changes["name"] = free_name(league, changes["name"], owner=player)
            changes["key"] = name_key(changes["name"])
            player.aliases.filter(key=changes["key"]).delete()
            release_name(league, actor, changes["name"])
        if changes.get("user", player.user) != player.user:
            _check_member(league, changes["user"])
        before, after = save_changes(player, changes)
        if "discord_id" in after:
            check_discord_id(player.discord_id)
            check_may_relink(player, actor)
        if old_key := before.pop("key", None):
            league.aliases.create(player=player, name=before["name"], key=old_key, is_former=True)
        after.pop("key", None)
        if after:
            private = bool(PRIVATE_FIELDS & after.keys())
            log_event(
                league, actor, "player.changed", player, before=before, after=after, organizers_only=private
            )
        if "first_guess" in after:
            replay_games_of(player)
    return player


def give_alias(player: Player, actor: Actor, name: str, *, is_former: bool = False) -> Alias:
    """Call it while `writing`."""
    league = player.league
    name = free_name(league, name)
    release_name(league, actor, name)
    alias = league.aliases.create(player=player, name=name, key=name_key(name), is_former=is_former)
    log_event(league, actor, "player.changed", player, after=_logged(alias))
    return alias


def release_name(league: League, actor: Actor, name: str) -> None:
    """Remove the alias or former name that is spelt so, if there is one. Call it while `writing`."""
    if alias := league.aliases.filter(key=name_key(name)).first():
        alias.delete()
        log_event(league, actor, "player.changed", alias.player, before=_logged(alias))


def _logged(alias: Alias) -> dict[str, str]:
    return {"former_name" if alias.is_former else "alias": alias.name}


def delete_player(player: Player, actor: Actor) -> None:
    with writing(player.league):
        if player.participations.exists():
            message = f"{player.name} has played games, which need them. Rename or merge them instead."
            raise Conflict(message, code="player_has_games")
        player_leaving.send(Player, player=player, actor=actor)
        log_event(player.league, actor, "player.removed", player)
        player.delete()
        outdate_reports(player.league)


def find_or_create_players(
    league: League,
    actor: Actor,
    references: Sequence[str],
    *,
    create: bool,
    field: str,
    is_guest: bool = False,
) -> list[Player]:
    """One player for each reference. Call it while `writing`, so that a later refusal takes them back."""
    found = lookup_players(league, references)
    created: dict[str, Player] = {}
    for reference in references:
        if reference in found:
            continue
        if not create or is_reference(reference):
            raise unknown_player(league, reference, field)
        player = unsaved_player(league, reference, is_guest=is_guest)
        found[reference] = created.setdefault(player.key, player)
    store_players(league, actor, list(created.values()))
    return [found[reference] for reference in references]


def unsaved_player(league: League, name: str, **fields: Any) -> Player:
    """Checked as far as that takes no database."""
    name = usable_name(name)
    player = Player(league=league, name=name, key=name_key(name), **fields)
    check_discord_id(player.discord_id)
    validate(player, constraints=False)
    return player


def store_players(league: League, actor: Actor, players: Sequence[Player]) -> None:
    """New ones whose names and ids are free, in a few statements however many. Call it while `writing`."""
    if not (by_key := {player.key: player for player in players}):
        return
    for key in sorted(by_key.keys() & league.aliases.values_list("key", flat=True)):
        release_name(league, actor, by_key[key].name)
    last = Player.with_staged.aggregate(last=Max("pk"))["last"] or 0
    insert_objects(players)
    for key, pk in league.players.filter(pk__gt=last).values_list("key", "pk"):
        by_key[key].pk, by_key[key]._state.adding = pk, False
    log_events(league, actor, "player.added", players)


@contextmanager
def with_guests(
    league: League, actor: Actor, references: Sequence[str], *, create: bool = True, field: str = "players"
) -> Iterator[list[Player]]:
    """For a door: one player for each reference, with unknown names as guests if it may `create` them.

    Teams are searched with no lock held, so the guests are stored first, and a refusal takes them back.
    """
    found = lookup_players(league, references)
    guests: list[Player] = []
    if unknown := [reference for reference in references if reference not in found]:
        if not create:
            raise unknown_player(league, unknown[0], field)
        with before_first_write(None), writing(league):
            meanwhile = lookup_players(league, unknown).values()
            added = find_or_create_players(league, actor, unknown, create=True, field=field, is_guest=True)
        found |= zip(unknown, added, strict=True)
        guests = [guest for guest in added if guest not in meanwhile]
    try:
        yield [found[reference] for reference in references]
    except Refusal:
        if guests:
            _take_back(league, guests)
        raise


def _take_back(league: League, guests: Sequence[Player]) -> None:
    """Unless another request, such as the second tap of two, has found a use for them meanwhile."""
    with writing(league):
        ours = league.players.filter(pk__in=[guest.pk for guest in guests])
        unused = ours.exclude(
            pk__in=[*players_in_use(ours), *ours.exclude(participations=None).values_list("pk", flat=True)]
        )
        league.events.filter(action="player.added", subject_id__in=unused.values("pk")).delete()
        unused.delete()


def replay_games_of(*players: Player) -> None:
    league = players[0].league
    # Even someone who has not played has a first guess on a leaderboard, and turns on a bench.
    outdate_reports(league)
    # Given the league too, a database looks for each of them in each of its games.
    games = Game.objects.filter(participations__player__in=players)
    if first := games.order_by("sort_time", "id").first():
        history_changed.send(Player, league=league, mode=None, since=position_of(first))


def usable_name(name: str) -> str:
    name = clean_name(name)
    if is_reference(name):
        raise Refusal(
            f"“{name}” would be taken for an id. Choose another name.", code="bad_name", field="name"
        )
    return name


def free_name(league: League, name: str, *, owner: Player | None = None) -> str:
    """The cleaned name, unless it is somebody else's name or alias."""
    name = usable_name(name)
    holder = players_named(league, [name]).get(name)
    if holder and holder != owner:
        raise Conflict(f"There is already a player called {holder.name}.", code="name_taken", field="name")
    return name


def _check_member(league: League, user: User | None) -> None:
    if user and not user.is_superuser and not league.memberships.filter(user=user).exists():
        raise Refusal(f"{user} is not a member of {league.name}.", code="not_a_member", field="user")


def check_discord_id(discord_id: str) -> None:
    """Not the field's own rule, or an id that is stored so would block every other change to its player."""
    if discord_id.startswith("0"):
        raise Refusal("A Discord id never starts with 0.", code="bad_id", field="discord_id")
