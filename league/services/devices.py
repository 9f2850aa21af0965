"""Browsers that are a player or a shared tablet. `browser` is the secret in one's cookie."""

from league.actors import TABLET, Actor
from league.errors import Conflict, NotAllowed
from league.models import AccessLink, Device, League, Player, Role, User
from league.queries.devices import device_in
from league.services.changes import log_event, writing
from league.services.members import check_may_relink, check_not_put_out, issue_link, spend_link
from league.services.players import update_player
from league.signals import device_succeeded
from league.tokens import hash_token

Purpose = AccessLink.Purpose


def issue_own_link(player: Player, actor: Actor) -> str:
    """It makes one more browser this player, and replaces any that is unused."""
    league = player.league
    with writing(league):
        if actor.acting_for(player) != actor.player:
            check_may_relink(player, actor)
        check_not_put_out(player)
        league.links.filter(purpose=Purpose.OWN, player=player).delete()
        log_event(league, actor, "player.link_made", player, organizers_only=True)
        return issue_link(Purpose.OWN, league=league, player=player, made_by_id=actor.answerable_id)


def follow_own_link(link: AccessLink, browser: str, user: User | None) -> None:
    """The player goes to the account if one is given, and else to the browser."""
    assert link.league and link.player
    with writing(link.league):
        spend_link(link)
        give_player(link.player, browser, user, "player.device_added")


def issue_tablet_link(league: League, actor: Actor) -> str:
    with writing(league):
        league.links.filter(purpose=Purpose.TABLET).delete()
        log_event(league, actor, "tablet.link_made", organizers_only=True)
        return issue_link(Purpose.TABLET, league=league, made_by_id=actor.answerable_id)


def follow_tablet_link(link: AccessLink, browser: str) -> None:
    assert link.league
    with writing(link.league):
        spend_link(link)
        device = set_device(link.league, browser, Device.Kind.TABLET)
        log_event(link.league, TABLET, "tablet.set_up", device, organizers_only=True)


def issue_calendar_link(league: League, actor: Actor, player: Player | None) -> str:
    """It shows this player's answers, and works for as long as the asker belongs to the league."""
    with writing(league):
        if player:
            check_not_put_out(player)
        made_by = actor.key_holder_id
        return issue_link(Purpose.CALENDAR, league=league, player=player, user=actor.user, made_by_id=made_by)


def remove_device(device: Device, actor: Actor) -> None:
    """A name that has no other device and no account is free again."""
    league, player = device.league, device.player
    with writing(league):
        if not league.devices.filter(pk=device.pk).delete()[0]:
            return
        if device.is_tablet:
            log_event(league, actor, "tablet.removed", device, organizers_only=True)
        if player:
            # Whoever held it may have taken a link along.
            made_here = league.links.filter(player=player, made_by=None, user=None)
            is_free = not (player.user_id or player.devices.exists())
            made_here.filter(purpose__in=[Purpose.OWN, *([Purpose.CALENDAR] if is_free else [])]).delete()
            log_event(league, actor, "player.device_removed", player, organizers_only=True)


def add_account(league: League, browser: str, user: User) -> None:
    """The browser's player gets this new, unsaved account, which takes the browser's place."""
    with writing(league):
        device = device_in(league, browser)
        if device is None or device.player is None or device.is_put_out:
            raise NotAllowed("This device is no longer a player of the league.")
        if device.player.user_id:
            raise Conflict(f"{device.player.name} already has an account.", code="player_linked")
        user.save()
        device_succeeded.send(Device, device=device, user=user)
        give_player(device.player, browser, user, "player.claimed")


def give_player(player: Player, browser: str, user: User | None, action: str) -> None:
    """Call it while `writing`. An account gains a player's role, and never more."""
    league = player.league
    actor = Actor(player.name, Role.PLAYER, player)
    if user:
        league.memberships.get_or_create(user=user, defaults={"role": Role.PLAYER})
        update_player(player, actor, user=user)
        # Or logging out would leave them in.
        league.devices.filter(token_hash=hash_token(browser)).delete()
    else:
        set_device(league, browser, Device.Kind.PLAYER, player)
        log_event(league, actor, action, player, organizers_only=True)


def set_device(league: League, browser: str, kind: Device.Kind, player: Player | None = None) -> Device:
    league.devices.filter(token_hash=hash_token(browser)).delete()
    return league.devices.create(token_hash=hash_token(browser), kind=kind, player=player)
