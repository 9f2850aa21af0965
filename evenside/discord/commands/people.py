"""Commands that say who is who: bind, connect, claim and login."""

from django.urls import reverse

from evenside.discord.calls import Call
from evenside.discord.commands.registry import Option, command, suggest_players
from evenside.discord_links import logins, players, servers
from evenside.discord_links.players import SOMEONE
from evenside.presenters.discord.messages import GREEN, RED, Button, Message, bold, notice
from league.errors import Conflict, NotAllowed
from league.queries.players import find_player


@command("Tie this server to a league.", Option("code", "From the league's Discord page.", required=True))
def bind(call: Call) -> Message:
    # The code speaks for the league; this speaks for the server.
    if not (call.guild_id and call.manages_server):
        raise NotAllowed("Only someone with the Manage Server permission can bind a server.")
    league = servers.bind_server(call.options.get("code", ""), call.guild_id, SOMEONE)
    return Message(
        [
            f"This server now plays in {bold(league.name)}.",
            "Played here before? `/claim` your name first. Then `/join` a queue, or see the `/leaderboard`.",
        ]
    )


@command(
    "Connect your account on the league's pages.",
    Option("code", "From the league's Discord page.", required=True),
)
def connect(call: Call) -> Message:
    user = logins.connect_account(
        call.league, call.options.get("code", ""), call.user_id, call.nicknames, SOMEONE
    )
    if player := call.known_player:
        return notice(f"You are {user.username}, playing as {player.name}. From now on /login logs you in.")
    return notice(
        f"You are {user.username}. If you have played here before, /claim your name before you /join."
    )


@command(
    "Say which of the league's players you are.",
    Option("player", "Your name on the leaderboard.", required=True, suggest=suggest_players),
)
def claim(call: Call) -> Message:
    player = find_player(call.league, call.options.get("player", ""))
    made = players.claim_player(player, SOMEONE, call.user_id, call.username)
    double = players.double_of(made)
    merge = [f"-# To approve merges {bold(double.name)} into them, for good."] if double else []
    return Message(
        [f"<@{call.user_id}> says they are {bold(player.name)}. An organizer decides.", *merge],
        [
            Button("Approve", "approve", {"claim": made.pk}, GREEN),
            Button("Reject", "reject", {"claim": made.pk}, RED),
        ],
    )


@command()
def approve(call: Call) -> Message:
    return _settle(call, approve=True)


@command()
def reject(call: Call) -> Message:
    return _settle(call, approve=False)


@command("Get a private link that logs you in to the league's pages.")
def login(call: Call) -> Message:
    token = logins.issue_login_link(
        call.league, call.user_id, [*call.nicknames, call.username], call.bystander
    )
    link = call.site_url + reverse("link", args=[token])
    return Message(
        [f"<{link}>", "It logs you in once, within 10 minutes. Keep it to yourself."], private=True
    )


def _settle(call: Call, *, approve: bool) -> Message:
    call.need_organizer()
    waiting = call.league.discord_claims.filter(pk=call.number("claim") or 0).first()
    if waiting is None:
        raise Conflict("That claim has been settled or replaced.", code="claim_settled")
    players.settle_claim(waiting, call.bystander, approve=approve)
    return Message([f"<@{waiting.discord_id}> is {'now' if approve else 'not'} {bold(waiting.player.name)}."])
