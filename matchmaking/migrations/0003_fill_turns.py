"""Apart from the changes of schema, since PostgreSQL cannot do both to one table in one transaction."""

from typing import Any

from django.core.management.color import no_style
from django.db import migrations
from django.db.models import OuterRef, Subquery

from matchmaking.migrations._turns import ACTIONS, Tables, to_turns

# By a table's name in an archive: its model, the fields that the step reads, and those that it writes.
TABLES = {
    "turns": ("Turn", "", "mode night number"),
    "nights": ("Night", "active_at", "lot version"),
    "attendances": ("Attendance", "night is_here", "left_at"),
    "lobbies": (
        "Lobby",
        "mode night status matched_on chances",
        "status matched_on cancelled_as turn number",
    ),
    "seats": ("Seat", "lobby player team", "pick"),
    "bench_seats": ("BenchSeat", "lobby player", "turn player"),
    "drafts": ("Draft", "lobby teams available", ""),
    "reports": ("Report", "lobby status", "status"),
    "rounds": ("Round", "", "turn"),
    "round_entries": ("RoundEntry", "round player lobby", ""),
    "round_lobbies": ("RoundLobby", "round number lobby", ""),
}


def fill_turns(apps: Any, schema_editor: Any) -> None:
    models = {name: apps.get_model("matchmaking", model) for name, (model, _, _) in TABLES.items()}
    tables: Tables = {"players": list(apps.get_model("league", "Player")._base_manager.values("id"))}
    for name, (_, reads, _) in TABLES.items():
        rows = models[name].objects.order_by("pk").values("pk", *reads.split())
        tables[name] = [row | {"id": row["pk"]} for row in rows]
    for draft in tables["drafts"]:
        draft["turn"] = None
    to_turns(tables)

    models["bench_seats"].objects.all().delete()
    for name, (_, _, writes) in TABLES.items():
        model = models[name]
        columns = {field.name: field.attname for field in model._meta.concrete_fields}
        new, changed = [], []
        for row in tables.get(name, ()):
            values = {columns[field]: value for field, value in row.items() if field in columns}
            if "pk" not in row:
                new.append(model(**values))
            elif writes and row.keys() >= set(writes.split()):
                changed.append(model(**values))
        model.objects.bulk_create(new, batch_size=500)
        if changed:
            model.objects.bulk_update(changed, writes.split(), batch_size=200)
    # New rows were given their ids, which PostgreSQL's counters have not seen.
    for sql in schema_editor.connection.ops.sequence_reset_sql(
        no_style(), [models[name] for name in ("turns", "seats", "bench_seats")]
    ):
        schema_editor.execute(sql)


def move_deadlines(apps: Any, schema_editor: Any) -> None:
    lobbies = apps.get_model("matchmaking", "Lobby").objects.exclude(ready_check=None)
    check = apps.get_model("matchmaking", "ReadyCheck").objects.filter(lobby=OuterRef("pk"))
    lobbies.update(queue=Subquery(check.values("queue")))
    deadlines = {name: Subquery(check.values(name)) for name in ("picks_by", "abandon_at")}
    lobbies.filter(status__in=["drafting", "open"]).update(**deadlines)


def rename_actions(apps: Any, schema_editor: Any) -> None:
    for old, new in ACTIONS.items():
        apps.get_model("league", "Event").objects.filter(action=old).update(action=new)


class Migration(migrations.Migration):
    dependencies = [("matchmaking", "0002_add_turns")]

    operations = [migrations.RunPython(step) for step in (fill_turns, move_deadlines, rename_actions)]
