"""Binding a Discord server to a league."""

from evenside.discord_links.codes import find_code, issue_code, spend_code
from evenside.models.discord import DiscordServer
from league.actors import Actor
from league.models import League
from league.services.changes import log_event, writing


def issue_binding_code(league: League, actor: Actor) -> str:
    with writing(league):
        log_event(league, actor, "discord_code.created", organizers_only=True)
        return issue_code(league)


def bind_server(code: str, guild_id: str, actor: Actor) -> League:
    """The server and the league each leave whatever they were bound to."""
    found = find_code(code, personal=False)
    league = found.league
    with writing(league):
        spend_code(found)
        if earlier := DiscordServer.objects.filter(guild_id=guild_id).exclude(league=league).first():
            unbind_server(earlier.league, actor)
        league.bot_duties.exclude(guild_id=guild_id).update(league=None, failures=0)
        DiscordServer.objects.update_or_create(league=league, defaults={"guild_id": guild_id})
        log_event(league, actor, "discord_server.bound", after={"server": guild_id}, organizers_only=True)
    return league


def unbind_server(league: League, actor: Actor) -> None:
    with writing(league):
        if DiscordServer.objects.filter(league=league).delete()[0]:
            league.bot_duties.update(league=None, failures=0)
            log_event(league, actor, "discord_server.unbound", organizers_only=True)
