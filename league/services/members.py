"""Who belongs to a league, and the one-time links that let people in without a mail server."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from league.actors import Actor
from league.errors import Conflict, NotAllowed, Refusal
from league.models import AccessLink, League, Membership, Player, Role, User
from league.queries.leagues import leagues_of, role_in, role_of_player
from league.services.changes import log_event, writing
from league.services.keys import revoke_api_key
from league.tokens import hash_token, new_token

Purpose = AccessLink.Purpose

LIFETIMES = {
    Purpose.SETUP: timedelta(days=1),
    Purpose.INVITATION: timedelta(days=7),
    Purpose.PASSWORD_RESET: timedelta(days=1),
    Purpose.LOGIN: timedelta(minutes=10),
    Purpose.OWN: timedelta(days=7),
    Purpose.TABLET: timedelta(days=1),
    Purpose.CALENDAR: timedelta(days=100 * 365),
}


def live_links() -> QuerySet[AccessLink]:
    return AccessLink.objects.filter(expires_at__gt=timezone.now())


def find_link(token: str) -> AccessLink | None:
    return (
        live_links().filter(token_hash=hash_token(token)).select_related("league", "user", "player").first()
    )


def issue_link(purpose: Purpose, **fields: Any) -> str:
    token = new_token()
    expires_at = timezone.now() + LIFETIMES[purpose]
    AccessLink.objects.filter(expires_at__lte=timezone.now()).delete()
    AccessLink.objects.create(purpose=purpose, token_hash=hash_token(token), expires_at=expires_at, **fields)
    return token


def spend_link(link: AccessLink) -> None:
    """Call it in the transaction that does what the link is for."""
    deleted, _ = live_links().filter(pk=link.pk).delete()
    if not deleted:
        raise Conflict("This link has been used or has expired. Ask for a new one.", code="link_spent")


def issue_setup_link() -> str | None:
    """The token that makes the site's owner, unless it has one."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return issue_link(Purpose.SETUP)


def create_site_owner(link: AccessLink, user: User) -> None:
    with transaction.atomic():
        spend_link(link)
        AccessLink.objects.filter(purpose=Purpose.SETUP).delete()
        user.is_superuser = user.is_staff = True
        user.save()


def invite(league: League, actor: Actor, role: Role, player: Player | None = None) -> str:
    with writing(league):
        _check_may_grant(league, actor, role)
        if player and player.user_id:
            raise Conflict(f"{player.name} already has an account.", code="player_linked", field="player")
        if player:
            check_not_put_out(player)
        after = {"role": role.label, "players": [player.pk] if player else []}
        log_event(league, actor, "invitation.created", after=after, organizers_only=True)
        return issue_link(
            Purpose.INVITATION, league=league, role=role, player=player, made_by_id=actor.answerable_id
        )


def withdraw_invitation(link: AccessLink, actor: Actor) -> None:
    assert link.league
    with writing(link.league):
        _check_may_grant(link.league, actor, Role(link.role or Role.PLAYER))
        if AccessLink.objects.filter(pk=link.pk).delete()[0]:
            log_event(link.league, actor, "invitation.withdrawn", organizers_only=True)


def release_player(player: Player, actor: Actor) -> None:
    """For a player who is being removed or forgotten. Call it while `writing`."""
    check_may_relink(player, actor)
    invitations = player.league.links.filter(player=player)
    # Only an owner may withdraw these, so they go on without the player.
    invitations.filter(role__gt=Role.PLAYER).update(player=None)
    invitations.delete()
    drop_ways_in(player)


def drop_ways_in(player: Player) -> None:
    """Every browser that is this player, and the links that those could have taken along."""
    if not player.is_put_out:
        player.devices.all().delete()
    AccessLink.objects.filter(player=player, purpose__in=[Purpose.OWN, Purpose.CALENDAR]).delete()


def check_may_relink(player: Player, actor: Actor) -> None:
    """In Discord and through bots, the right to organize goes with a player and their Discord id."""
    asker = User.objects.filter(pk=actor.answerable_id or 0).first()
    if asker is None or asker == player.user or role_of_player(player) <= Role.PLAYER:
        return
    if role_in(player.league, asker) != Role.OWNER:
        raise NotAllowed(f"{player.name} helps run this league, so only they or an owner can do this.")


def check_not_put_out(player: Player) -> None:
    if player.league.players.filter(pk=player.pk, is_put_out=True).exists():
        raise Conflict(f"{player.name} was put out of the league.", code="player_put_out", field="player")


def accept_invitation(link: AccessLink, user: User) -> None:
    """`user` may be new and unsaved. An invitation never lowers a role."""
    league = link.league
    assert league and link.role
    with writing(league):
        spend_link(link)
        user.save()
        membership, _ = league.memberships.get_or_create(user=user, defaults={"role": link.role})
        membership.role = max(membership.role, link.role)
        membership.save()
        if link.player_id and not league.players.filter(user=user).exists():
            league.players.filter(pk=link.player_id, user=None, is_put_out=False).update(user=user)
        log_event(
            league, Actor.of(user), "league.joined", league, after={"role": Role(membership.role).label}
        )


def set_role(membership: Membership, actor: Actor, role: Role | None) -> None:
    """None removes the member. Their player and games stay."""
    league = membership.league
    with writing(league):
        membership.refresh_from_db()
        old_role, user = Role(membership.role), membership.user
        if role == old_role:
            return
        _check_may_grant(league, actor, max(old_role, role or Role.PLAYER))
        other_owners = league.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk)
        if old_role == Role.OWNER and not other_owners.exists():
            raise Conflict("A league needs an owner. Make someone else one first.", code="last_owner")
        if role:
            membership.role = role
            membership.save()
        else:
            membership.delete()
            for player in league.players.filter(user=user):
                drop_ways_in(player)
            league.players.filter(user=user).update(user=None)
        if not role or role < old_role:
            # Or they could let themselves back in with an invitation made earlier.
            league.links.filter(made_by=user).delete()
        if not role or role < Role.ORGANIZER:
            for key in league.api_keys.filter(made_by=user):
                revoke_api_key(key, actor)
        before, after = {user.username: old_role.label}, {user.username: role.label if role else None}
        log_event(league, actor, "member.changed", before=before, after=after, organizers_only=True)


def may_reset_password(issuer: User, user: User) -> bool:
    """A reset hands over the whole account, so the issuer must own every league that it reaches."""
    if issuer.is_superuser:
        return True
    elsewhere = user.memberships.exclude(league__in=leagues_of(issuer, Role.OWNER))
    return not user.is_superuser and user.memberships.exists() and not elsewhere.exists()


def issue_password_reset(user: User, actor: Actor, league: League | None = None) -> str:
    if actor.user and not may_reset_password(actor.user, user):
        raise NotAllowed(f"{user} also belongs to a league that you do not own. Ask the site's owner.")
    if league:
        with writing(league):
            log_event(
                league, actor, "password_link.created", after={"for": user.username}, organizers_only=True
            )
    return issue_link(Purpose.PASSWORD_RESET, user=user, league=league, made_by=actor.user)


def reset_password(link: AccessLink, password: str) -> User:
    user = link.user
    assert user
    with transaction.atomic():
        spend_link(link)
        if link.made_by and not may_reset_password(link.made_by, user):
            raise Refusal("Whoever made this link can no longer reset that password.", code="link_spent")
        AccessLink.objects.filter(user=user).delete()
        # Whoever held the account may have made another browser its player.
        for player in user.players.all():
            drop_ways_in(player)
        user.set_password(password)
        user.save(update_fields=["password"])
    return user


def let_in(player: Player, user: User) -> None:
    """The account joins the league, as this player."""
    league = player.league
    with writing(league):
        if not user.is_active:
            raise NotAllowed("Your account has been switched off.")
        league.memberships.get_or_create(user=user, defaults={"role": Role.PLAYER})
        if not league.players.filter(user=user).exists():
            league.players.filter(pk=player.pk, user=None).update(user=user)


def issue_login(league: League, user: User, actor: Actor) -> str:
    """The caller has made sure that the account is the asker's own."""
    with writing(league):
        log_event(league, actor, "login_link.created", after={"for": user.username}, organizers_only=True)
        AccessLink.objects.filter(user=user, purpose=Purpose.LOGIN).delete()
        return issue_link(Purpose.LOGIN, user=user, league=league)


def _check_may_grant(league: League, actor: Actor, role: Role) -> None:
    own_role = role_in(league, actor.user) if actor.user else actor.role
    if role > Role.PLAYER and own_role != Role.OWNER:
        raise NotAllowed("Only an owner can appoint or remove organizers and owners.")
