"""Bringing a league's ratings up to date with its games.

For each ladder with pending changes:

1. Find the earliest game that they affect.
2. If it comes after every rated game, carry on from the published state. Otherwise rewind to a checkpoint.
3. Play the games from there, storing their forecasts in short transactions.
4. In one transaction, publish the ratings and delete the pending changes that were read in step 1.

A change made meanwhile has its own pending row, and a crash leaves the old ones, so the next pass mends both.
"""

import time
from collections.abc import Callable, Sequence
from itertools import chain

from django.db import transaction
from django.db.models import Subquery

from league.actors import EVENSIDE
from league.models import Game, League
from league.queries.games import CHUNK, Position, StoredTeam, games_after, read_history
from league.services.changes import log_event, writing
from league.signals import standings_changed
from league.work.jobs import Progress, part_of
from league.work.leases import HeldLease, hold, unclaimed
from ratings.models import Checkpoint, Ladder, LadderState, PendingChange
from ratings.queries.ladders import new_replay
from ratings.replay import Replay, Step
from ratings.services import checkpoints, storage
from ratings.services.configuration import promote_if_wanted
from ratings.services.pending import CAUGHT_UP, LEASE, mark_outdated
from ratings.services.subtotals import renew_subtotals
from ratings.services.tiers import follow_tiers

POLL_SECONDS = 0.05
# A pass costs about as much as ten games. When this many results came in during one, the next waits for more.
BURST = 2
GATHER_SECONDS = 0.5


def leagues_behind() -> list[int]:
    return unclaimed(LEASE, PendingChange.objects.values_list("league", flat=True).distinct())


def catch_up(
    league_id: int, progress: Progress = lambda share: None, leave_if: Callable[[], bool] = lambda: False
) -> None:
    """Returns at once if another worker is on this league: it will see what is pending before it leaves.

    After each pass it may `leave_if` what has come in meanwhile is not for this worker.
    """
    pending = PendingChange.objects.filter(league=league_id)
    while pending.exists():
        with hold(LEASE, league_id) as lease:
            if lease is None:
                return
            behind = Ladder.objects.filter(pk__in=pending.values("ladder")).select_related("mode__league")
            while ladders := list(behind.all()):
                renew_subtotals(ladders[0].mode.league, {each.mode for each in ladders}, lease.keep_alive)
                for index, ladder in enumerate(ladders):
                    _Pass(ladder, lease).run(part_of(progress, index, len(ladders)))
                if (more := pending.count()) and leave_if():
                    return
                if more >= BURST * len(ladders):
                    time.sleep(GATHER_SECONDS)


def finish_ratings(league: League, progress: Progress = lambda share: None) -> None:
    """Catch up here, or wait for the worker that is doing so."""
    catch_up(league.pk, progress)
    while PendingChange.objects.filter(league=league).exists():
        time.sleep(POLL_SECONDS)
        catch_up(league.pk, progress)


class _Pass:
    def __init__(self, ladder: Ladder, lease: HeldLease) -> None:
        self.ladder = ladder
        self.lease = lease
        self.steps: list[tuple[Game, Step]] = []
        self.checkpoints: list[Checkpoint] = []

    def run(self, progress: Progress) -> None:
        ladder, mode = self.ladder, self.ladder.mode
        # One query, so that every game up to the newest has its pending row among these or an earlier pass's.
        newest = Subquery(mode.league.games.order_by("-id").values("id")[:1])
        pending = list(
            ladder.pending.values_list("pk", "since_time", "since_game_id", newest, "ladder__settings")
        )
        if not pending:
            return
        newest_id, ladder.settings = pending[0][3:]
        since = min((row[1], row[2]) for row in pending) if all(row[1] for row in pending) else None
        mode.refresh_from_db(fields=["high_score_wins"])
        games = mode.games.counted().filter(id__lte=newest_id or 0)

        replay = new_replay(mode, ladder.system, ladder.settings)
        appending = self._carry_on(replay, since)
        if not appending:
            with transaction.atomic():
                self.lease.renew()
                checkpoints.rewind(ladder, replay, since)
        done_before = replay.games
        history = read_history(games, replay.position)
        first_chunk = next(history, [])
        to_play = (
            len(first_chunk) if len(first_chunk) < CHUNK else games_after(games, replay.position).count()
        )
        total = done_before + to_play
        spacing = checkpoints.spacing_for(mode.league.players.count())
        if appending:
            storage.load_players(ladder, replay, _players_needed(replay, first_chunk, spacing))

        for chunk in chain([first_chunk], history):
            self._save_progress((replay.games - done_before) / max(to_play, 1))
            for game, teams in chunk:
                self.lease.keep_alive()
                self.steps.append((game, replay.play(game, teams)))
                if not replay.games % spacing and checkpoints.worth_keeping(replay.games, total):
                    self.checkpoints.append(checkpoints.take_checkpoint(ladder, replay))
            progress(min(1, (replay.games - done_before) / max(to_play, 1)))
        replay.hear()
        self._publish(replay, since, [row[0] for row in pending], appending=appending)

    def _carry_on(self, replay: Replay, since: Position | None) -> bool:
        """Resume from the published state, if the change comes after all that it holds."""
        state = LadderState.objects.filter(ladder=self.ladder).first() if since else None
        # A pass that died part-way has stored forecasts and checkpoints beyond the published state.
        if (
            not (since and state and state.position and state.position < since)
            or (state.heard_until and since[0] < state.heard_until)
            or self.ladder.progress is not None
        ):
            return False
        checkpoints.resume_at(replay, state)
        return True

    def _save_steps(self) -> None:
        self.lease.renew()
        storage.save_steps(self.ladder, self.steps)
        Checkpoint.objects.bulk_create(self.checkpoints)
        self.steps, self.checkpoints = [], []

    def _save_progress(self, share: float) -> None:
        if self.steps:
            with transaction.atomic():
                self._save_steps()
                Ladder.objects.filter(pk=self.ladder.pk).update(progress=share)

    def _publish(
        self, replay: Replay, since: Position | None, pending: list[int], *, appending: bool
    ) -> None:
        ladder, mode = self.ladder, self.ladder.mode
        with writing(mode.league):
            if not Ladder.objects.filter(pk=ladder.pk).update(is_ready=True, progress=None):
                return
            took_checkpoint = bool(self.checkpoints)
            self._save_steps()
            if took_checkpoint or not appending:
                checkpoints.thin_out(ladder, replay.games)
            if not appending:
                forecasts = ladder.rated_games.filter(**({"sort_time__gte": since[0]} if since else {}))
                forecasts.exclude(
                    game__status=Game.Status.CONFIRMED, game__rated=True, game__mode=mode
                ).delete()
            storage.save_players(ladder, replay, everyone=not appending)
            PendingChange.objects.filter(pk__in=pending).delete()
            promote_if_wanted(ladder)
            if ladder.is_official:
                standings_changed.send(Ladder, league=mode.league, since=since)
                follow_tiers(mode, replay.changed if appending else None, by_games=since is not None)
            official = Ladder.objects.filter(pk=ladder.pk, is_official=True).values("mode")
            mark_outdated(
                mode.league, Ladder.objects.filter(mode__rating_settings__parent__in=official), since
            )
            if not PendingChange.objects.filter(league=mode.league).exists():
                log_event(mode.league, EVENSIDE, CAUGHT_UP)


def _players_needed(
    replay: Replay, games: Sequence[tuple[Game, list[StoredTeam]]], spacing: int
) -> set[int] | None:
    """Whom to load to play these next games; None for everyone. More games may follow a long run."""
    reaches_checkpoint = replay.games % spacing + len(games) >= spacing
    turns_season = any(replay.widenings_by(game.day) or replay.closing_by(game.day) for game, _ in games)
    is_long = len(games) >= checkpoints.SPACING
    is_wide = turns_season or replay.unheard or replay.system.needs_everyone(len(games))
    if is_long or reaches_checkpoint or is_wide:
        return None
    return {player for _, teams in games for team in teams for player in team.players}
