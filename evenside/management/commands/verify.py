import time
from argparse import ArgumentParser
from typing import Any

from evenside.hosting.database import snapshot
from evenside.management.base import DatabaseCommand
from league.actors import COMMAND_LINE
from league.errors import Refusal
from league.models import League
from league.queries.leagues import find_league, find_mode
from league.services.games import recompute_ratings
from league.work.dispatch import without_waking
from ratings.models import PendingChange
from ratings.queries.verification import differences
from ratings.services.catch_up import finish_ratings

# Even a very busy league has an instant with nothing pending well within this.
PATIENCE_SECONDS = 60


class Command(DatabaseCommand):
    help = "Compare the stored ratings, standings and forecasts with a replay from scratch."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--league", metavar="SLUG", help="Left out, every league.")
        parser.add_argument("--mode", help="Left out, every mode.")
        parser.add_argument("--repair", action="store_true", help="Recompute the ratings that differ.")

    def handle(self, *args: Any, league: str | None, mode: str | None, repair: bool, **options: Any) -> None:
        if mode and not league:
            raise Refusal("--mode needs --league.")
        leagues = [find_league(league)] if league else list(League.objects.order_by("slug"))
        if not leagues:
            self.stdout.write("There is no league yet.")
        if wrong := [each.slug for each in leagues if not self._verify(each, mode, repair)]:
            advice = "" if repair else " `evenside verify --repair` recomputes them from the games."
            raise Refusal(f"The stored ratings of {', '.join(wrong)} differ from a replay.{advice}")

    def _verify(self, league: League, mode_name: str | None, repair: bool) -> bool:
        found = self._differences(league, mode_name)
        for difference in found:
            self.stdout.write(f"{league.slug}: {difference}")
        if found and repair:
            with without_waking():
                for mode in [find_mode(league, mode_name)] if mode_name else league.modes.all():
                    recompute_ratings(mode, COMMAND_LINE)
            self.stdout.write(f"{league.slug}: recomputing.")
            return self._verify(league, mode_name, repair=False)
        if not found:
            self.stdout.write(f"{league.slug}: the ratings, standings and forecasts equal a replay.")
        return not found

    def _differences(self, league: League, mode_name: str | None) -> list[str]:
        """As of an instant with nothing pending, so that the league can go on playing meanwhile."""
        mode = find_mode(league, mode_name) if mode_name else None
        with self.progress(f"Replaying {league.slug}") as progress:
            finish_ratings(league)
            deadline = time.monotonic() + PATIENCE_SECONDS
            while time.monotonic() < deadline:
                with snapshot():
                    if not PendingChange.objects.filter(league=league).exists():
                        return differences(league, progress, mode=mode)
                finish_ratings(league)
        raise Refusal(f"{league.slug} is changing too fast to compare. Try again when it is quieter.")
