from typing import Any

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def replay_started_players(apps: Any, schema_editor: Any) -> None:
    """The joint rating now remembers where each player started, which opinions are measured from."""
    guessed = (
        apps.get_model("league", "Player")._base_manager.filter(first_guess__isnull=False).values("league")
    )
    started = models.Q(mode__league__in=guessed) | models.Q(mode__rating_settings__parent__isnull=False)
    for ladder in apps.get_model("ratings", "Ladder").objects.filter(started, system="joint"):
        apps.get_model("ratings", "PendingChange").objects.create(league=ladder.mode.league, ladder=ladder)


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0006_tables"),
        ("ratings", "0005_replay_goals"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="checkpoint",
            name="heard_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="ladderstate",
            name="heard_until",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="Consensus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("day", models.DateField()),
                (
                    "score",
                    models.FloatField(
                        validators=[
                            django.core.validators.MinValueValidator(-10),
                            django.core.validators.MaxValueValidator(10),
                        ]
                    ),
                ),
                (
                    "mode",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="consensus",
                        to="league.mode",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.player"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "consensus",
                "ordering": ["at", "id"],
                "constraints": [
                    models.UniqueConstraint(fields=("mode", "at", "player"), name="one_score_at_a_time")
                ],
            },
        ),
        migrations.CreateModel(
            name="Opinion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("secret", "Secret"),
                            ("open", "Open"),
                            ("votes", "Votes"),
                            ("restored", "Restored"),
                            ("left", "Left"),
                        ],
                        default="secret",
                        max_length=8,
                    ),
                ),
                ("tiers", models.JSONField(blank=True, default=dict)),
                ("scores", models.JSONField(blank=True, default=dict)),
                ("counted", models.JSONField(blank=True, default=dict)),
                ("is_waiting", models.BooleanField(default=False)),
                ("weight", models.PositiveSmallIntegerField(default=1)),
                ("answered_at", models.DateTimeField(blank=True, null=True)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.player",
                    ),
                ),
                (
                    "device",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="league.device",
                    ),
                ),
                (
                    "mode",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="opinions", to="league.mode"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("mode", "author"), name="one_opinion_per_player")
                ],
            },
        ),
        migrations.RunPython(replay_started_players, migrations.RunPython.noop),
    ]
