import django.core.validators
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0006_tables"),
        ("ratings", "0003_replay_impossible_stats"),
    ]

    operations = [
        migrations.CreateModel(
            name="Subtotal",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("last_time", models.DateTimeField()),
                ("last_game_id", models.BigIntegerField()),
                ("tallies", models.JSONField(blank=True, null=True)),
                (
                    "league",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.league"
                    ),
                ),
                (
                    "mode",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.mode",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.season",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TableRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "rank_by",
                    models.CharField(
                        choices=[
                            ("points", "Points"),
                            ("points_per_game", "Points a game"),
                            ("scored", "Points scored"),
                            ("rating", "Rating"),
                        ],
                        default="points",
                        max_length=16,
                        verbose_name="ranked by",
                    ),
                ),
                ("tie_breaks", models.JSONField(blank=True, default=list, verbose_name="tie-breaks")),
                (
                    "min_games",
                    models.PositiveSmallIntegerField(
                        default=1,
                        help_text="In a season and in all time. One game is always enough for a night.",
                        validators=[
                            django.core.validators.MinValueValidator(1),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="games needed for a place",
                    ),
                ),
                (
                    "win_points",
                    models.FloatField(
                        default=3,
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="points for a win",
                    ),
                ),
                (
                    "draw_points",
                    models.FloatField(
                        default=1,
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="points for a draw",
                    ),
                ),
                (
                    "loss_points",
                    models.FloatField(
                        default=0,
                        validators=[
                            django.core.validators.MinValueValidator(-1000),
                            django.core.validators.MaxValueValidator(1000),
                        ],
                        verbose_name="points for a loss",
                    ),
                ),
                ("place_points", models.JSONField(blank=True, default=list, verbose_name="points by place")),
                (
                    "counts_unrated",
                    models.BooleanField(
                        default=True,
                        help_text="A forfeit always does.",
                        verbose_name="unrated games count in the table",
                    ),
                ),
                (
                    "mode",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="table_rules",
                        to="league.mode",
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "table rules",
                "constraints": [
                    models.UniqueConstraint(fields=("mode", "season"), name="one_table_rule_per_season"),
                    models.UniqueConstraint(
                        condition=models.Q(("season", None)), fields=("mode",), name="one_table_rule_per_mode"
                    ),
                ],
            },
        ),
    ]
