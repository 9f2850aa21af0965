from typing import Any

import django.core.validators
from django.db import migrations, models
from django.utils import timezone


def keep_ranking_by_rating(apps: Any, schema_editor: Any) -> None:
    """So that no season changes its leader or champion."""
    seasons = apps.get_model("league", "Season").objects
    seasons.update(rank_by="rating")
    # A replay must still agree with the stored standings of every season that a game has followed.
    followed = apps.get_model("league", "Game").objects.filter(
        league=models.OuterRef("league"), day__gt=models.OuterRef("ends_on")
    )
    seasons.filter(models.Q(ends_on__lt=timezone.now().date()) | models.Exists(followed)).update(
        keeps_last_ratings=True
    )


class Migration(migrations.Migration):
    dependencies = [
        ("league", "0005_devices"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="is_forfeit",
            field=models.BooleanField(
                default=False, help_text="It counts in the table, and is never rated.", verbose_name="forfeit"
            ),
        ),
        migrations.AddField(
            model_name="league",
            name="has_titles",
            field=models.BooleanField(
                default=False,
                help_text="As with board games: the table and the list of games open on all modes together.",
                verbose_name="each mode is a title",
            ),
        ),
        migrations.AddField(
            model_name="mode",
            name="scoring",
            field=models.CharField(
                choices=[
                    ("score", "A score for each team, or just the winner"),
                    ("sets", "Sets, such as 6–4, 3–6, 10–7"),
                    ("places", "A place or a score for each player"),
                ],
                default="score",
                max_length=8,
                verbose_name="a result is",
            ),
        ),
        migrations.AddField(
            model_name="mode",
            name="team_colours",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="mode",
            name="team_names",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="mode",
            name="team_size",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="Left empty, everyone who is there plays.",
                null=True,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(128),
                ],
                verbose_name="players in a team",
            ),
        ),
        migrations.AddField(
            model_name="mode",
            name="venue",
            field=models.CharField(
                blank=True,
                help_text="Such as court, pitch or table.",
                max_length=20,
                verbose_name="a game is played on a",
            ),
        ),
        migrations.AddField(
            model_name="season",
            name="rank_by",
            field=models.CharField(
                blank=True,
                choices=[
                    ("points", "Points"),
                    ("points_per_game", "Points a game"),
                    ("scored", "Points scored"),
                    ("rating", "Rating"),
                ],
                help_text="Left empty, each mode's table decides: by points, unless you have changed that.",
                max_length=16,
                verbose_name="ranked by",
            ),
        ),
        migrations.AddField(
            model_name="team",
            name="sets",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="rated",
            field=models.BooleanField(default=True, help_text="An unrated game moves no rating."),
        ),
        migrations.AddField(
            model_name="season",
            name="is_closed",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="season",
            name="keeps_last_ratings",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.RunPython(keep_ranking_by_rating, migrations.RunPython.noop),
    ]
