import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matchmaking", "0003_fill_turns"),
    ]

    operations = [
        migrations.DeleteModel(
            name="RoundLobby",
        ),
        migrations.RemoveField(
            model_name="attendance",
            name="is_here",
        ),
        migrations.RemoveField(
            model_name="benchseat",
            name="lobby",
        ),
        migrations.RemoveField(
            model_name="draft",
            name="available",
        ),
        migrations.RemoveField(
            model_name="draft",
            name="teams",
        ),
        migrations.RemoveField(
            model_name="lobby",
            name="night",
        ),
        migrations.RemoveField(
            model_name="readycheck",
            name="abandon_at",
        ),
        migrations.RemoveField(
            model_name="readycheck",
            name="picks_by",
        ),
        migrations.RemoveField(
            model_name="ticket",
            name="holds_player",
        ),
        migrations.AlterField(
            model_name="benchseat",
            name="turn",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="bench",
                to="matchmaking.turn",
            ),
        ),
        migrations.AlterField(
            model_name="lobby",
            name="turn",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="lobbies", to="matchmaking.turn"
            ),
        ),
        migrations.AddConstraint(
            model_name="ticket",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ended_at", None), ("ready_check__isnull", False)),
                fields=("player",),
                name="one_ready_check_per_player",
            ),
        ),
        migrations.AddConstraint(
            model_name="benchseat",
            constraint=models.UniqueConstraint(fields=("turn", "player"), name="one_bench_seat_per_turn"),
        ),
    ]
