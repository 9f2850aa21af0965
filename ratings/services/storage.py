"""Moving a replay's players to and from the published ratings."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields
from datetime import date
from operator import attrgetter
from typing import Any

from django.db.models import Model

from league.bulk import insert_rows
from league.models import Game
from ratings.models import Ladder, LadderState, RatedGame, Rating, Standing
from ratings.replay import Career, Replay, SeasonTally, Step
from ratings.services.checkpoints import point_of

_CAREER_FIELDS = [field.name for field in fields(Career)]
_SEASON_FIELDS = [field.name for field in fields(SeasonTally)]
_SKILL_FIELDS = ["rating", "mean", "uncertainty", "state"]
_career = attrgetter(*_CAREER_FIELDS)
_season = attrgetter(*_SEASON_FIELDS)


def load_players(ladder: Ladder, replay: Replay, players: Collection[int] | None) -> None:
    """None loads everyone."""
    ratings, standings = ladder.ratings.all(), ladder.standings.all()
    if players is not None:
        ratings, standings = ratings.filter(player__in=players), standings.filter(player__in=players)
    for row in ratings.values("player", "state", *_CAREER_FIELDS):
        player, state = row.pop("player"), row.pop("state")
        replay.careers[player] = Career(**row)
        if state is not None:
            replay.system.load_player(player, state)
    if replay.seasons:
        for row in standings.values("season", "player", *_SEASON_FIELDS):
            key = row.pop("season"), row.pop("player")
            replay.standings[key] = SeasonTally(**row)


def save_steps(ladder: Ladder, steps: Sequence[tuple[Game, Step]]) -> None:
    rows = ((ladder.pk, game.pk, game.sort_time, *step) for game, step in steps)
    _upsert(RatedGame, ["ladder", "game"], ["sort_time", *Step._fields], rows)


def save_players(ladder: Ladder, replay: Replay, *, everyone: bool) -> None:
    """Store those who changed, or replace all that was stored."""
    if everyone:
        ladder.ratings.all().delete()
        ladder.standings.all().delete()
    players = replay.careers.keys() if everyone else replay.changed

    def rating(player: int) -> tuple[Any, ...]:
        skill = replay.system.skill(player)
        return (
            ladder.pk,
            player,
            skill.rating,
            skill.mean,
            skill.uncertainty,
            replay.system.dump_player(player),
        )

    careers = (rating(player) + _career(replay.careers[player]) for player in players & replay.careers.keys())
    _upsert(Rating, ["ladder", "player"], _SKILL_FIELDS + _CAREER_FIELDS, careers)
    # A system may move players who were not in the games. Their careers were not loaded, and stay as stored.
    bystanders = (
        rating(player) + _career(Career(last_played=date.min)) for player in players - replay.careers.keys()
    )
    names = ["ladder", "player", *_SKILL_FIELDS, *_CAREER_FIELDS]
    insert_rows(Rating, names, bystanders, unique=["ladder", "player"], update=_SKILL_FIELDS)

    changed = replay.standings if everyone else replay.changed_standings
    standings = ((ladder.pk, *key, *_season(replay.standings[key])) for key in changed)
    _upsert(Standing, ["ladder", "season", "player"], _SEASON_FIELDS, standings)

    state = point_of(replay) | {"settings": ladder.settings}
    if not LadderState.objects.filter(ladder=ladder).update(**state):
        LadderState.objects.create(ladder=ladder, **state)


def _upsert(model: type[Model], key: list[str], values: list[str], rows: Iterable[Sequence[Any]]) -> None:
    insert_rows(model, key + values, rows, unique=key, update=values)
