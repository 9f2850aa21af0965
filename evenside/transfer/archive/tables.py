"""What a league's archive holds. Its tests list every other model, with the reason to leave it out."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db import models

from league.models import League

FORMAT = "evenside-league"
# Rises only when an older Evenside would misread the archive. A new field or table does not raise it.
# One that is renamed or changes its meaning does, and needs a step in `upgrades.py`.
VERSION = 6
# It is read into memory whole.
MAX_ARCHIVE_BYTES = 2**30
LEAGUE_FIELDS = ("name", "slug", "time_zone", "is_public", "is_demo", "players_record", "has_titles")


@dataclass(frozen=True)
class Table:
    # Part of the format: it stays when a model is renamed.
    name: str
    label: str
    to_league: str = "league"
    without_rows: Mapping[str, Any] = field(default_factory=dict)
    # Worked out again when it is restored.
    derived: tuple[str, ...] = ()

    @cached_property
    def model(self) -> type[models.Model]:
        return apps.get_model(self.label)

    @cached_property
    def fields(self) -> list["models.Field[Any, Any]"]:
        """Without links to what is left out, such as accounts."""
        archived = {League, *(table.model for table in TABLES)}
        return [
            each
            for each in self.model._meta.concrete_fields
            if each.name not in ("id", "league", *self.derived)
            and (not each.is_relation or each.related_model in archived)
        ]

    def rows_of(self, league: League) -> models.QuerySet[Any]:
        return self.model._base_manager.filter(**{self.to_league: league}).exclude(**self.without_rows)


# Each comes after those that it points to.
TABLES = (
    Table("modes", "league.Mode"),
    Table("seasons", "league.Season"),
    Table("imports", "league.ImportBatch", without_rows={"is_staged": True}, derived=("is_staged",)),
    Table("players", "league.Player", without_rows={"is_staged": True}, derived=("key", "is_staged")),
    Table("aliases", "league.Alias", derived=("key",)),
    Table("games", "league.Game", without_rows={"status": "staged"}),
    Table("teams", "league.Team", "game__league", {"game__status": "staged"}),
    Table("participations", "league.Participation", "game__league", {"game__status": "staged"}),
    Table("held_games", "league.HeldGames", "batch__league", {"batch__is_staged": True}),
    Table("held_players", "league.HeldPlayer", "batch__league", {"batch__is_staged": True}),
    Table("corrected_rows", "league.CorrectedRow", "batch__league", {"batch__is_staged": True}),
    Table("rating_settings", "ratings.RatingSettings", "mode__league"),
    Table("rating_systems", "ratings.Ladder", "mode__league", derived=("is_ready", "progress")),
    Table("consensus", "ratings.Consensus", "mode__league"),
    Table("table_rules", "ratings.TableRules", "mode__league"),
    Table("tiers", "ratings.Tier", "mode__league"),
    Table("tier_places", "ratings.TierPlace", "tier__mode__league"),
    Table("matching_rules", "matchmaking.MatchingRules", "mode__league"),
    Table("report_rules", "matchmaking.ReportRules", "mode__league"),
    Table("role_choices", "matchmaking.RoleChoice", "mode__league"),
    Table("series", "matchmaking.Series"),
    Table("nights", "matchmaking.Night"),
    Table("sign_ups", "matchmaking.SignUp", "night__league"),
    Table("attendances", "matchmaking.Attendance", "night__league"),
    Table("best_player_votes", "matchmaking.BestPlayerVote", "night__league"),
    Table("wishes", "matchmaking.Wish"),
    Table("wish_players", "matchmaking.Wish_players", "wish__league"),
    Table("queues", "matchmaking.Queue"),
    Table("cups", "matchmaking.Cup"),
    Table("entrants", "matchmaking.Entrant", "cup__league"),
    Table("entrant_players", "matchmaking.Entrant_players", "entrant__cup__league"),
    Table("ties", "matchmaking.Tie", "cup__league"),
    Table("court_plans", "matchmaking.CourtPlan", "night__league"),
    Table("contests", "matchmaking.Contest"),
    Table("map_votes", "matchmaking.MapVote", "contest__league"),
    Table("turns", "matchmaking.Turn", "mode__league"),
    Table("lobbies", "matchmaking.Lobby"),
    Table("seats", "matchmaking.Seat", "lobby__league"),
    Table("bench_seats", "matchmaking.BenchSeat", "turn__mode__league"),
    Table("drafts", "matchmaking.Draft", "lobby__league"),
    Table("reports", "matchmaking.Report", "lobby__league"),
    Table("votes", "matchmaking.Vote", "report__lobby__league"),
    Table("rounds", "matchmaking.Round"),
    Table("round_entries", "matchmaking.RoundEntry", "round__league"),
    Table("sheet_habits", "evenside.RememberedChoices"),
    Table("events", "league.Event"),
)


class Checksum:
    """Of the values rather than the bytes, so that line ends and indentation do not matter."""

    def __init__(self) -> None:
        self._hash = hashlib.sha256()
        self._encode = json.JSONEncoder(
            ensure_ascii=False, allow_nan=False, separators=(",", ":"), sort_keys=True, default=_iso
        ).encode

    def add(self, value: object) -> bytes:
        """Returns the value as JSON."""
        text = self._encode(value).encode()
        self._hash.update(text)
        return text

    def __str__(self) -> str:
        return self._hash.hexdigest()


def _iso(value: Any) -> str:
    """Django's own encoder drops microseconds, which can decide the order of games."""
    return value.isoformat()
