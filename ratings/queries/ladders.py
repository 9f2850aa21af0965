"""A mode's ladders, and their systems as they stand."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, F, Q

from league.errors import Refusal
from league.models import Game, League, Mode
from league.queries.games import read_history
from league.work.jobs import Progress
from league.work.kept import history_version
from ratings.models import Ladder, LadderState, PendingChange, RatingSettings
from ratings.queries.constants import first_settings
from ratings.queries.starts import Starts
from ratings.replay import Replay
from ratings.systems.base import RatingSystem
from ratings.systems.registry import create_system, system_class


def official_ladder(mode: Mode) -> Ladder:
    return mode.ladders.get(is_official=True)


def tracked_ladder(mode: Mode, system: str) -> Ladder:
    title = system_class(system).title
    if ladder := mode.ladders.filter(system=system).first():
        return ladder
    message = f"{mode.name} does not track {title}. An organizer can add it in the rating settings."
    raise Refusal(message, code="untracked_system", field="system")


@dataclass(frozen=True)
class Freshness:
    revision: int
    up_to_date: bool


def freshness(mode: Mode, *, official_only: bool = False) -> Freshness:
    """Ask before reading ratings: what is read afterwards is then at least this fresh."""
    pending = PendingChange.objects.filter(league=mode.league_id)
    league = League.objects.filter(pk=mode.league_id)
    revision, has_pending = league.values_list("revision", Exists(pending)).get()
    # Nearly always, and the other query takes longer to build than to run.
    if not has_pending:
        return Freshness(revision, up_to_date=True)
    ladders = Q(ladder__mode=mode)
    if official_only:
        # Or about to be official.
        chosen = Q(ladder__system=F("ladder__mode__rating_settings__official_system"))
        ladders &= Q(ladder__is_official=True) | chosen
    # A mode with a parent is marked only once the parent's ratings are published.
    has_parent = Exists(RatingSettings.objects.filter(mode=mode, parent__isnull=False))
    revision, is_behind = league.values_list("revision", Exists(pending.filter(ladders | has_parent))).get()
    return Freshness(revision, not is_behind)


def awaits_rating(ladder: Ladder, game: Game) -> bool:
    """For the first time, or again."""
    return ladder.pending.filter(Q(since_time=None) | Q(since_time__lte=game.sort_time)).exists()


def replay_version(mode: Mode) -> str | None:
    """For a report that replays the games. Of the stored ratings it reads only those of a parent mode."""
    has_parent = RatingSettings.objects.filter(mode=mode, parent__isnull=False).exists
    return history_version(mode.league, lambda: not has_parent() or freshness(mode).up_to_date)


@dataclass(frozen=True)
class Forecaster:
    """The published ratings of some players, read once, ready to give odds for any teams among them."""

    ladder: Ladder
    system: RatingSystem[Any]
    games: Mapping[int, int]

    def means(self) -> dict[int, float]:
        return {player: self.system.skill(player).mean for player in self.games}


def load_forecaster(ladder: Ladder, players: Collection[int]) -> Forecaster:
    state = LadderState.objects.filter(ladder=ladder).first()
    system = create_system(ladder.system, state.settings if state else ladder.settings)
    if state:
        system.load_shared(bytes(state.shared))
    games = dict.fromkeys(players, 0)
    for player, played, own_state in ladder.ratings.filter(player__in=players).values_list(
        "player", "games", "state"
    ):
        games[player] = played
        if own_state is not None:
            system.load_player(player, own_state)
    Starts(ladder.mode)(system, [player for player, played in games.items() if not played], None)
    return Forecaster(ladder, system, games)


def new_replay(mode: Mode, system: str, settings: Mapping[str, Any]) -> Replay:
    return Replay(mode, create_system(system, settings), list(mode.league.seasons.all()), Starts(mode))


def replay_from_scratch(mode: Mode, system: str, progress: Progress = lambda share: None) -> Replay:
    """Any system, tracked or not, over the whole history. Nothing is stored."""
    ladder = mode.ladders.filter(system=system).first()
    replay, games = (
        new_replay(mode, system, ladder.settings if ladder else first_settings(system, mode.stat_names)),
        mode.games.counted(),
    )
    total = games.count()
    for chunk in read_history(games):
        for game, teams in chunk:
            replay.play(game, teams)
        progress(replay.games / max(total, replay.games, 1))
    replay.hear()
    return replay
