import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0006_tables"),
        ("matchmaking", "0006_sign_ups"),
    ]

    operations = [
        migrations.CreateModel(
            name="Crowning",
            fields=[
                (
                    "season",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="crowning",
                        serialize=False,
                        to="league.season",
                    ),
                ),
                ("changes", models.PositiveBigIntegerField(default=1)),
                ("changes_seen", models.PositiveBigIntegerField(default=0)),
            ],
        ),
        migrations.AddField(
            model_name="report",
            name="sets",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.CreateModel(
            name="Honour",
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
                            ("champion", "Champion"),
                            ("top_scorer", "Top scorer"),
                            ("most_improved", "Most improved"),
                            ("best_pair", "Best pair"),
                            ("most_nights", "Most nights"),
                            ("players_player", "Players' player"),
                        ],
                        max_length=16,
                    ),
                ),
                ("group", models.PositiveSmallIntegerField(default=0)),
                ("figure", models.FloatField()),
                ("unit", models.CharField(max_length=40)),
                ("out_of", models.PositiveIntegerField(blank=True, null=True)),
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
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.player"
                    ),
                ),
                (
                    "season",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="honours",
                        to="league.season",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="BestPlayerVote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "choice",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.player"
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="best_player_votes",
                        to="matchmaking.night",
                    ),
                ),
                (
                    "voter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="league.player"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [
                    models.UniqueConstraint(fields=("night", "voter"), name="one_best_player_vote")
                ],
            },
        ),
    ]
