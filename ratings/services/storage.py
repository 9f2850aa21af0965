"""Moving a replay's players to and from the published ratings."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, fields

from league.models import Game
from ratings.models import Ladder, LadderState, RatedGame, Rating, Standing
from ratings.replay import Career, Replay, SeasonTally, Step
from ratings.services.checkpoints import point_of

_CAREER_FIELDS = [field.name for field in fields(Career)]
_SEASON_FIELDS = [field.name for field in fields(SeasonTally)]
_SKILL_FIELDS = ["rating", "mean", "uncertainty", "state"]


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
    RatedGame.objects.bulk_create(
        [
            RatedGame(ladder_id=ladder.pk, game_id=game.pk, sort_time=game.sort_time, **step._asdict())
            for game, step in steps
        ],
        update_conflicts=True,
        unique_fields=["ladder", "game"],
        update_fields=["sort_time", *Step._fields],
    )


def save_players(ladder: Ladder, replay: Replay, *, everyone: bool) -> None:
    """Store those who changed, or replace all that was stored."""
    if everyone:
        ladder.ratings.all().delete()
        ladder.standings.all().delete()
    players = replay.careers.keys() if everyone else replay.changed
    _save_ratings(ladder, replay, players & replay.careers.keys(), _SKILL_FIELDS + _CAREER_FIELDS)
    # A system may move players who were not in the games, and whose careers were therefore not loaded.
    _save_ratings(ladder, replay, players - replay.careers.keys(), _SKILL_FIELDS)
    Standing.objects.bulk_create(
        [
            Standing(
                ladder_id=ladder.pk,
                season_id=season,
                player_id=player,
                **asdict(replay.standings[season, player]),
            )
            for season, player in (replay.standings if everyone else replay.changed_standings)
        ],
        update_conflicts=True,
        unique_fields=["ladder", "season", "player"],
        update_fields=_SEASON_FIELDS,
    )
    state = point_of(replay) | {"settings": ladder.settings}
    if not LadderState.objects.filter(ladder=ladder).update(**state):
        LadderState.objects.create(ladder=ladder, **state)


def _save_ratings(ladder: Ladder, replay: Replay, players: Iterable[int], update_fields: list[str]) -> None:
    def row(player: int) -> Rating:
        skill, career = replay.system.skill(player), replay.careers.get(player)
        return Rating(
            ladder_id=ladder.pk,
            player_id=player,
            rating=skill.rating,
            mean=skill.mean,
            uncertainty=skill.uncertainty,
            state=replay.system.dump_player(player),
            **({name: getattr(career, name) for name in _CAREER_FIELDS} if career else {}),
        )

    Rating.objects.bulk_create(
        map(row, players),
        update_conflicts=True,
        unique_fields=["ladder", "player"],
        update_fields=update_fields,
    )
