"""Stats such as more headshots than kills no longer count, so the leagues that hold any are replayed."""

from typing import Any

from django.db import migrations
from django.db.models import F

from league.stats import impossibility


def replay_leagues_with_impossible_stats(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("league", "Participation").objects.filter(stats__isnull=False)
    lines = seats.order_by().values_list("game__league", "stats").iterator()
    leagues = {league for league, line in lines if line and impossibility(line)}
    for ladder in apps.get_model("ratings", "Ladder").objects.filter(mode__league__in=leagues):
        apps.get_model("ratings", "PendingChange").objects.create(league=ladder.mode.league, ladder=ladder)
    outdated = apps.get_model("league", "League").objects.filter(pk__in=leagues)
    outdated.update(history_version=F("history_version") + 1)


class Migration(migrations.Migration):
    dependencies = [("league", "0002_history_version"), ("ratings", "0002_shelved_constants")]

    operations = [migrations.RunPython(replay_leagues_with_impossible_stats)]
