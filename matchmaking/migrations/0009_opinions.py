from typing import Any

from django.db import migrations, models


def drop_kept_reports(apps: Any, schema_editor: Any) -> None:
    """They lack the new figures, and are made again when they are next asked for."""
    apps.get_model("league", "Job").objects.filter(kind__in=["fairness", "simulation"]).delete()


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0006_tables"),
        ("matchmaking", "0008_courts_and_cups"),
    ]

    operations = [
        migrations.AddField(
            model_name="bestplayervote",
            name="is_counted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="lobby",
            name="doubt",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddIndex(
            model_name="bestplayervote",
            index=models.Index(
                condition=models.Q(("is_counted", False)), fields=["night"], name="uncounted_votes"
            ),
        ),
        migrations.RunPython(drop_kept_reports, migrations.RunPython.noop),
    ]
