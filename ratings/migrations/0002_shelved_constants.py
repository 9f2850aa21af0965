from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="ratingsettings",
            name="shelved_constants",
            field=models.JSONField(blank=True, default=dict, editable=False),
        ),
    ]
