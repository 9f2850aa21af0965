from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="league",
            name="history_version",
            field=models.PositiveBigIntegerField(default=0, editable=False),
        ),
    ]
