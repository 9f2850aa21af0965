from typing import Any

from django.db import migrations

from league.migrations._former_names import former_names
from league.names import name_key


def keep_former_names(apps: Any, schema_editor: Any) -> None:
    player_model = apps.get_model("league", "Player")
    for league in apps.get_model("league", "League").objects.all():
        players = player_model._base_manager.filter(league=league, is_staged=False).values("id", "name")
        events = league.events.filter(action="player.changed").values("id", "action", "subject_id", "before")
        for alias in former_names(players, league.aliases.values("name"), events):
            name = alias["name"]
            league.aliases.create(player_id=alias["player"], name=name, key=name_key(name), is_former=True)


class Migration(migrations.Migration):
    dependencies = [("league", "0003_undoable_imports")]

    operations = [migrations.RunPython(keep_former_names, migrations.RunPython.noop)]
