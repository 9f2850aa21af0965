from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matchmaking", "0004_require_turns"),
    ]

    operations = [
        migrations.AddField(
            model_name="report",
            name="stopped",
            field=models.JSONField(blank=True, null=True),
        ),
    ]
