from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("evenside", "0003_cache_table")]

    operations = [
        migrations.RenameModel("SheetHabit", "RememberedChoices"),
        migrations.AlterField(
            "RememberedChoices",
            "league",
            models.ForeignKey(
                "league.League", models.CASCADE, related_name="remembered_choices", db_index=False
            ),
        ),
    ]
