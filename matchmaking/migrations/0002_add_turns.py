import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matchmaking", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(default=1)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="turn",
            name="mode",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="turns", to="league.mode"
            ),
        ),
        migrations.AddField(
            model_name="turn",
            name="night",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="turns",
                to="matchmaking.night",
            ),
        ),
        migrations.RemoveConstraint(
            model_name="benchseat",
            name="one_bench_seat_per_player",
        ),
        migrations.RemoveConstraint(
            model_name="ticket",
            name="one_queue_game_per_player",
        ),
        migrations.RenameField(
            model_name="draft",
            old_name="turn",
            new_name="team_to_pick",
        ),
        migrations.AddField(
            model_name="attendance",
            name="left_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="draft",
            name="previous",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="lobby",
            name="abandon_at",
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="lobby",
            name="cancelled_as",
            field=models.CharField(
                blank=True,
                choices=[
                    ("not_played", "These teams were not played"),
                    ("replaced", "New teams took the place of these"),
                    ("abandoned", "Nobody reported this game in time"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="lobby",
            name="ended_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="lobby", name="is_set_aside", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="lobby",
            name="number",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="lobby",
            name="picks_by",
            field=models.DateTimeField(blank=True, db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="lobby",
            name="queue",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="lobbies",
                to="matchmaking.queue",
            ),
        ),
        migrations.AddField(
            model_name="lobby",
            name="teams_version",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="lobby",
            name="version",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="night",
            name="lot",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="night",
            name="version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="round",
            name="version",
            field=models.PositiveIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="seat",
            name="pick",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="lobby",
            name="status",
            field=models.CharField(
                choices=[
                    ("drafting", "Drafting"),
                    ("open", "Open"),
                    ("reported", "Reported"),
                    ("played", "Played"),
                    ("cancelled", "Cancelled"),
                ],
                default="open",
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="team",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="ticket",
            name="outcome",
            field=models.CharField(
                blank=True,
                choices=[
                    ("matched", "Got a game"),
                    ("elsewhere", "Got a game elsewhere"),
                    ("left", "Left"),
                    ("expired", "Waited until the place ran out"),
                    ("missed", "Missed the ready check"),
                    ("declined", "Declined the ready check"),
                    ("closed", "The queue was closed or changed"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="benchseat",
            name="turn",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="bench",
                to="matchmaking.turn",
            ),
        ),
        migrations.AddField(
            model_name="lobby",
            name="turn",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="lobbies",
                to="matchmaking.turn",
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="turn",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="round",
                to="matchmaking.turn",
            ),
        ),
        migrations.AlterField(
            model_name="benchseat",
            name="lobby",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="bench",
                to="matchmaking.lobby",
            ),
        ),
    ]
