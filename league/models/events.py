from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from league.models.access import User
from league.models.leagues import League
from league.models.players import Player

# An action reads as its verb, its noun and its subject, as in "voided game 5", unless it is worded here.
WORDING = {
    "cup.award_undone": "took back a walkover in cup",
    "cup.awarded": "gave a tie of cup",
    "cup.questioned": "held back a correction, for an organizer's word, in cup",
    "cup.reinstated": "put an entrant back in cup",
    "cup.replayed": "had ties played again, after a correction, in cup",
    "cup.tie_moved": "moved a tie of cup",
    "cup.upheld": "let the bracket stand, after a correction, in cup",
    "cup.withdrew": "withdrew an entrant from cup",
    "cup.won": "named the champion of cup",
    "discord_channel.removed": "stopped the announcements in Discord",
    "discord_channel.set": "chose the channel for announcements in Discord",
    "discord_bot.changed": "changed what the bot does in Discord",
    **{f"discord_claim.{verb}": f"{verb} Discord claim" for verb in ("made", "approved", "rejected")},
    "discord_code.created": "made a code for Discord",
    "discord_login.connected": "connected a Discord login",
    **{f"discord_server.{verb}": f"{verb} the Discord server" for verb in ("bound", "unbound")},
    "draft.left": "took whoever left out of the draft in lobby",
    "draft.picked": "picked in lobby",
    "draft.started": "started a draft in lobby",
    "draft.undone": "undid the last step of the draft in lobby",
    "grades.stopped": "stopped the grades in",
    "group_link.stopped": "turned the group link off",
    **{f"group_link.{verb}": f"{verb} the group link" for verb in ("made", "replaced", "changed")},
    "import.undone": "undid import",
    "invitation.withdrawn": "withdrew an invitation",
    "lobby.abandoned": "gave up waiting for the result of lobby",
    "lobby.best_of_ended": "ended the best of several with lobby",
    "lobby.called": "called the players to lobby",
    "lobby.changed": "changed the teams of lobby",
    "lobby.created": "made the teams of lobby",
    "lobby.details_changed": "changed the details of lobby",
    "lobby.found_a_substitute_for": "found a substitute for lobby",
    "map.banned": "banned a map in lobby",
    "map.chosen": "settled the map of lobby",
    "map.voted": "voted for a map in lobby",
    "matching_rules.changed": "changed the matching rules of",
    "member.changed": "changed a member's role",
    "night.joined": "noted an arrival at night",
    "night.left": "noted a departure from night",
    "night.called_off": "called off night",
    "night.courts_dropped": "went back to one game at a time in night",
    "night.courts_set": "set the courts of night",
    "night.declined": "said “out” for night",
    "night.marked": "noted who paid or stayed away at night",
    "night.moved_down": "moved someone to the wait list of night",
    "night.moved_up": "moved the wait list up at night",
    "night.opened": "opened the sign-ups for night",
    "night.postponed": "took back the teams of night",
    "night.replanned": "changed the plan of night",
    "night.rested": "noted a break in night",
    "night.rested_enough": "noted the end of a break in night",
    "night.round_started": "started a round of night",
    "night.signed_up": "signed up for night",
    "night.team_changed": "moved a player to another team in night",
    "night.teams_drawn": "drew the teams that stay for night",
    "night.voted": "voted for the best player of night",
    "opinion.cleared": "cleared all opinions in",
    "opinion.given": "gave an opinion in",
    "opinion.withdrawn": "withdrew an opinion in",
    "player.claim_reset": "freed the name of",
    "player.claimed": "claimed the name of",
    "player.device_added": "added a device for",
    "player.device_removed": "removed a device of",
    "player.link_made": "made a personal link for",
    "player.merged": "merged a duplicate into",
    "player.put_out": "put out",
    "player.suspended": "suspended",
    "player.suspension_lifted": "lifted the suspension of",
    "queue.dropped_from": "took players out of queue",
    "queue.party_broke": "asked the rest of a party whether they stay in queue",
    "queue.started_short": "started a game at once in queue",
    "ratings.changed": "changed the ratings of",
    "ratings.recomputed": "recomputed the ratings of",
    "ready_check.extended": "gave more time for ready check",
    "ready_check.failed": "called off ready check",
    "ready_check.passed": "found everyone ready in ready check",
    "report.made": "reported lobby",
    **{
        f"report.{verb}": f"{verb} the report of lobby"
        for verb in ("confirmed", "corrected", "disputed", "overruled", "referred", "supported")
    },
    "report.withdrawn": "took back the report of lobby",
    "report_rules.changed": "changed the report rules of",
    "round.compared": "compared methods for round",
    "round.discarded": "discarded the draft of a round",
    "round.evened": "evened a game of round",
    "round.requested": "asked for a round",
    "round.swapped": "swapped players in round",
    "server_result.differed": "sent another result than the one that stands for game",
    "server_result.stats_dropped": "left out impossible stats from the server",
    "server_result.failed": "could not record a server's result",
    "season.crowned": "named the champion of",
    "season.recrowned": "named another champion, after a correction, of",
    "table.changed": "changed the table's rules of",
    "tablet.link_made": "made a link for a shared tablet",
    "tablet.removed": "removed shared tablet",
    "tablet.set_up": "was set up as number",
    "tier.changed": "moved players between the tiers of",
    "tiers.changed": "changed the tiers of",
    "ratings.caught_up": "brought the ratings up to date",
}


class Event(models.Model):
    """Who changed what. Within a league, ids rise in the order in which the changes were committed."""

    league = models.ForeignKey(League, models.CASCADE, related_name="events", db_index=False)
    at = models.DateTimeField(auto_now_add=True)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="+")
    actor = models.CharField(max_length=250)
    # A code of the form "noun.verb", such as "game.voided".
    action = models.CharField(max_length=48)
    subject_id = models.BigIntegerField(null=True, blank=True)
    subject_name = models.CharField(max_length=200, blank=True)
    # Players appear as lists of ids under "players", so that the log follows a rename.
    before = models.JSONField(default=dict, blank=True, encoder=DjangoJSONEncoder)
    after = models.JSONField(default=dict, blank=True, encoder=DjangoJSONEncoder)
    organizers_only = models.BooleanField(default=False)
    # The import that made this change, and whose undoing takes it back.
    batch = models.ForeignKey(
        "league.ImportBatch", models.SET_NULL, null=True, blank=True, editable=False, related_name="events"
    )

    class Meta:
        ordering = ["-id"]
        indexes = [
            models.Index(fields=["league", "id"], name="event_order"),
            models.Index(fields=["subject_id"], name="event_subject"),
        ]

    def __str__(self) -> str:
        return f"{self.actor} {self.wording}"

    @property
    def noun(self) -> str:
        return self.action.partition(".")[0]

    @property
    def phrase(self) -> str:
        return WORDING.get(self.action) or " ".join(self.action.split(".")[::-1]).replace("_", " ")

    @property
    def wording(self) -> str:
        return f"{self.phrase} {self.subject_name or self.subject_id or ''}".strip()
