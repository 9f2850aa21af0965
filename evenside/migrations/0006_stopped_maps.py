import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("evenside", "0005_receipts_by_api_key"),
        ("matchmaking", "0005_stopped_games"),
    ]

    operations = [
        migrations.AddField(
            model_name="servermap",
            name="lobby",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="matchmaking.lobby",
            ),
        ),
    ]
