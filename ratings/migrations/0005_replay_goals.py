"""Goals and assists no longer count against a player, so the leagues that count goals are replayed."""

from typing import Any

from django.db import migrations
from django.db.models import F


def replay_leagues_with_goals(apps: Any, schema_editor: Any) -> None:
    modes = apps.get_model("league", "Mode").objects.values_list("league", "stat_names")
    leagues = {league for league, stats in modes if "goals" in map(str.lower, stats)}
    for ladder in apps.get_model("ratings", "Ladder").objects.filter(mode__league__in=leagues):
        apps.get_model("ratings", "PendingChange").objects.create(league=ladder.mode.league, ladder=ladder)
    outdated = apps.get_model("league", "League").objects.filter(pk__in=leagues)
    outdated.update(history_version=F("history_version") + 1)


class Migration(migrations.Migration):
    dependencies = [("ratings", "0004_tables")]

    operations = [migrations.RunPython(replay_leagues_with_goals)]
