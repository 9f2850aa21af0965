from typing import Any

import django.db.models.deletion
from django.db import migrations, models
from django.utils import timezone


def move_uploads(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        # It alters no table that has checks waiting.
        schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    uploads = apps.get_model("evenside", "Upload").objects
    for pk in list(uploads.filter(report__isnull=True).values_list("pk", flat=True)):
        league, data = uploads.values_list("league", "data").get(pk=pk)
        file = apps.get_model("evenside", "StoredFile").objects.create(
            league_id=league, keep_until=timezone.now()
        )
        file.parts.create(data=data)
        uploads.filter(pk=pk).update(file=file)


class Migration(migrations.Migration):
    dependencies = [
        ("evenside", "0008_in_house"),
        ("league", "0008_turns_and_hiding"),
    ]

    operations = [
        migrations.CreateModel(
            name="StoredFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("keep_until", models.DateTimeField(db_index=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="files", to="league.league"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FilePart",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("data", models.BinaryField()),
                (
                    "file",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="parts",
                        to="evenside.storedfile",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="upload",
            name="file",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="upload",
                to="evenside.storedfile",
            ),
        ),
        migrations.RunPython(move_uploads),
        migrations.RemoveField(model_name="upload", name="data"),
    ]
