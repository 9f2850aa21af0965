"""Every place in a league where people type text that may name a player."""

import re
from collections.abc import Callable, Container
from typing import Any

from django.db import IntegrityError, models
from django.db.models import Exists, OuterRef, Q

from evenside.models.references import in_id_order, rewrite
from evenside.tidying.mentions import Setting, Text
from league.errors import Conflict
from league.models import Event, Game, Player
from league.models.leagues import MAX_TEAM_NAME_LENGTH
from matchmaking.models import CourtPlan, Entrant, Lobby, MapVote, Vote
from matchmaking.models.contests import MAX_MAP_LENGTH
from matchmaking.models.lobbies import MAX_COURT_NAME_LENGTH

# An actor that is a key, perhaps on a player's behalf.
_KEY_AS_ACTOR = re.compile(r"(.* through )?(.*) \(API\)")
# By the noun of an event's action, what the name of its subject is.
_LABELLED = {"key", "file", "import", "cup"}
# A player's own are not typed text, only an owner renames the league, and we name the systems.
_NOT_TYPED = {"player", "league", "rating_system"}
_LOG, _TEAM, _COURT = "The activity log", "The name of a team", "The name of a court"
_POOL = "A map in a pool"


class FreeText:
    """Passes each text through `change`, and stores those that it changes."""

    def __init__(
        self, player: Player, change: Callable[[Text], str], clean_events: Container[int] = ()
    ) -> None:
        self._clean_events = clean_events
        self._player, self._league, self._change = player, player.league, change
        self._games = set(player.participations.values_list("game", flat=True))
        self._lobbies = set(self._league.lobbies.filter(seats__player=player).values_list("pk", flat=True))
        # A map that others have played on without them is not named after them.
        without = self._league.games.exclude(participations__player=player)
        self._common_maps = set(without.order_by().values_list("map", flat=True).distinct())

    def rewrite(self) -> None:
        league = self._league
        for pk, map_name, notes in in_id_order(league.games.exclude(map="", notes=""), ("map", "notes")):
            self._store(Game, pk, map=self._map(map_name, pk), notes=self._notes(notes, pk))
        votes = Vote.objects.filter(report__lobby__league=league).exclude(reason="")
        for pk, reason, lobby in in_id_order(votes, ("reason", "report__lobby")):
            self._store(Vote, pk, reason=Text(reason, _setting(lobby in self._lobbies), "A dispute"))
        for rows, setting, where in (
            (league.api_keys, Setting.LABEL, "The name of an API key"),
            (league.imports, Setting.LABEL, "The name of an import"),
            (league.modes, Setting.OTHERS, "The name of a mode"),
            (league.seasons, Setting.OTHERS, "The name of a season"),
            (league.queues, Setting.OTHERS, "The name of a queue"),
            (league.cups, Setting.LABEL, "The name of a cup"),
            (Entrant.objects.filter(cup__league=league).exclude(name=""), Setting.LABEL, _TEAM),
        ):
            for pk, name in in_id_order(rows.all(), ("name",)):
                self._store(rows.model, pk, name=Text(name, setting, where))
        for pk, venue, names in in_id_order(league.modes.all(), ("venue", "team_names")):
            if self._change(Text(venue, Setting.OTHERS, "Where a mode is played")) != venue:
                # A stand-in has a number, which this word cannot hold.
                league.modes.filter(pk=pk).update(venue="")
            if (renamed := self._team_names(names, _TEAM)) != names:
                league.modes.filter(pk=pk).update(team_names=renamed)
        suspended = league.players.exclude(suspension_reason="").exclude(pk=self._player.pk)
        for pk, reason in in_id_order(suspended, ("suspension_reason",)):
            self._store(Player, pk, suspension_reason=Text(reason, Setting.OTHERS, "A suspension"))
        self._rewrite_maps()
        self._rewrite_plans()
        self._rewrite_courts()
        for pk, actor in in_id_order(league.server_maps.all(), ("actor",)):
            if (changed := self._actor(actor, is_account=False)) != actor:
                league.server_maps.filter(pk=pk).update(
                    actor=_fitted(league.server_maps.model, "actor", changed)
                )
        self._rewrite_log()

    def _rewrite_maps(self) -> None:
        """Wherever a pool's names are kept, so that they go on matching."""
        league = self._league
        for rows, fields in ((league.queues, ("maps",)), (league.contests, ("pool", "banned", "maps"))):
            rewrite(rows.all(), fields, lambda names, _: self._pool(names, _POOL))
        for named in (league.lobbies.exclude(map=""), MapVote.objects.filter(contest__league=league)):
            rewrite(named, ("map",), lambda name, _: self._pool([name], _POOL)[0])

    def _pool(self, names: list[str], where: str) -> list[str]:
        return [self._change(Text(name, Setting.LABEL, where))[:MAX_MAP_LENGTH] for name in names]

    def _rewrite_plans(self) -> None:
        league, player = self._league, self._player
        signed_up = Q(sign_ups__player=player) | Q(series__nights__sign_ups__player=player)
        for plans, theirs in (
            (league.nights, signed_up),
            (league.series, Q(nights__sign_ups__player=player)),
        ):
            is_theirs = Exists(plans.filter(theirs, pk=OuterRef("pk")))
            for pk, place, note, is_own in plans.exclude(place="", note="").values_list(
                "pk", "place", "note", is_theirs
            ):
                self._store(
                    plans.model,
                    pk,
                    place=Text(place, _setting(is_own), "The place of a night"),
                    note=Text(note, _setting(is_own), "The note of a night"),
                )

    def _rewrite_courts(self) -> None:
        """With the copies that lobbies have of the names of their courts and teams."""
        league = self._league
        for pk, courts in in_id_order(CourtPlan.objects.filter(night__league=league), ("courts",)):
            if (renamed := self._courts(courts, _COURT)) != courts:
                CourtPlan.objects.filter(pk=pk).update(courts=renamed)
        named = league.lobbies.exclude(court="", team_names=[])
        for pk, court, names, staying in in_id_order(named, ("court", "team_names", "staying_teams")):
            self._store(Lobby, pk, court=Text(court, Setting.LABEL, _COURT))
            setting = Setting.OTHERS if staying else Setting.LABEL
            if (renamed := [self._change(Text(name, setting, _TEAM)) for name in names]) != names:
                Lobby.objects.filter(pk=pk).update(team_names=renamed)

    def _courts(self, names: list[str], where: str) -> list[str]:
        return [self._change(Text(name, Setting.LABEL, where))[:MAX_COURT_NAME_LENGTH] for name in names]

    def _store(self, model: type[models.Model], pk: int, **texts: Text) -> None:
        changed = {field: self._change(text) for field, text in texts.items()}
        changed = {
            field: _fitted(model, field, new) for field, new in changed.items() if new != texts[field].words
        }
        try:
            if changed:
                model._base_manager.filter(pk=pk).update(**changed)
        except IntegrityError:
            message = f"Two would be called “{changed['name']}”. Rename one of them first."
            raise Conflict(message, code="name_taken") from None

    def _team_names(self, names: list[str], where: str) -> list[str]:
        return [self._change(Text(name, Setting.OTHERS, where))[:MAX_TEAM_NAME_LENGTH] for name in names]

    def _map(self, name: str, game: int, where: str = "") -> Text:
        setting = _setting(game in self._games and name not in self._common_maps)
        return Text(name, setting, where or f"The map of game {game}")

    def _notes(self, notes: str, game: int, where: str = "") -> Text:
        return Text(notes, _setting(game in self._games), where or f"The notes of game {game}")

    def _rewrite_log(self) -> None:
        fields = ("action", "subject_id", "user", "actor", "subject_name", "before", "after")
        for pk, action, subject, user, *old in in_id_order(
            self._league.events.all(), fields, self._clean_events
        ):
            actor, name, before, after = old
            noun = action.partition(".")[0]
            new = [
                _fitted(Event, "actor", self._actor(actor, is_account=user is not None)),
                _fitted(Event, "subject_name", self._name(noun, name)),
                *(
                    dict(self._fact(noun, subject, *fact) for fact in facts.items())
                    for facts in (before, after)
                ),
            ]
            if new != old:
                Event.objects.filter(pk=pk).update(**dict(zip(fields[3:], new, strict=True)))

    def _actor(self, actor: str, *, is_account: bool) -> str:
        if key := _KEY_AS_ACTOR.fullmatch(actor):
            return f"{key[1] or ''}{self._name('key', key[2])} (API)"
        return self._account(actor) if is_account else actor

    def _account(self, username: str) -> str:
        return self._change(Text(username, Setting.ACCOUNT, "An account in the activity log"))

    def _name(self, noun: str, name: str) -> str:
        if noun in _LABELLED:
            return self._change(Text(name, Setting.LABEL, _LOG))
        return name if noun in _NOT_TYPED else self._change(Text(name, Setting.OTHERS, _LOG))

    def _fact(self, noun: str, subject: int, key: str, value: Any) -> tuple[str, Any]:
        if noun == "member":
            return self._account(key), value
        if lists := {"team_names": self._team_names, "courts": self._courts, "maps": self._pool}.get(key):
            return key, lists(value, _LOG)
        if not isinstance(value, str):
            return key, value
        match key:
            case "map" if noun == "map":
                [value] = self._pool([value], _LOG)
            case "suspension_reason":
                value = self._change(Text(value, Setting.OTHERS, _LOG))
            case "map":
                value = self._change(self._map(value, subject, _LOG))
            case "notes":
                value = self._change(self._notes(value, subject, _LOG))
            case "name" | "parent" | "venue":
                value = self._name(noun, value)
            case "cup":
                value = self._name(key, value)
            case "for" | "account" | "user":
                value = self._account(value)
        return key, value


def _setting(is_theirs: bool) -> Setting:
    return Setting.THEIRS if is_theirs else Setting.OTHERS


def _fitted(model: type[models.Model], field: str, text: str) -> str:
    """The stand-in may be longer than the name was."""
    return text[: getattr(model, field).field.max_length]
