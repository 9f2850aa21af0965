from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from league.models.access import User
from league.models.leagues import League
from league.models.players import Player


class Event(models.Model):
    """Who changed what. Within a league, ids rise in the order in which the changes were committed."""

    league = models.ForeignKey(League, models.CASCADE, related_name="events", db_index=False)
    at = models.DateTimeField(auto_now_add=True)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    actor = models.CharField(max_length=250)
    # "noun.verb", such as "game.voided".
    action = models.CharField(max_length=48)
    subject_id = models.BigIntegerField(null=True, blank=True)
    subject_name = models.CharField(max_length=200, blank=True)
    # Players appear as lists of ids under "players", so that the log follows a rename.
    before = models.JSONField(default=dict, blank=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(default=dict, blank=True, encoder=DjangoJSONEncoder)
    organizers_only = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["league", "id"], name="event_order"),
            models.Index(fields=["subject_id"], name="event_subject"),
        ]

    def __str__(self) -> str:
        return f"{self.actor} {self.verb} {self.noun} {self.subject_name}".strip()

    @property
    def noun(self) -> str:
        return self.action.partition(".")[0].replace("_", " ")

    @property
    def verb(self) -> str:
        return self.action.partition(".")[2].replace("_", " ")
