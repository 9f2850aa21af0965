"""Who has which name, and what a browser is in a league."""

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet

from league.models import Device, GroupLink, League, Player, User
from league.queries import row_with
from league.tokens import hash_token

# What anonymising calls a player, before a number.
FORMER_PLAYER = "Former player"
# How the name of a guest ends who was brought without one. Next week it is somebody else.
GUEST_OF = "'s guest"
NAMELESS_GUEST = rf"{GUEST_OF}( [0-9]+)?$"


def devices_of(browser: str) -> QuerySet[Device]:
    """`browser` is the secret in its cookie."""
    found = Device.objects.filter(token_hash=hash_token(browser)) if browser else Device.objects.none()
    return found.select_related("player")


def device_in(league: League, browser: str) -> Device | None:
    device = row_with(Device, league_id=league.pk, token_hash=hash_token(browser)) if browser else None
    if device and device.player_id:
        device.player = row_with(Player, id=device.player_id)
        # Deleted meanwhile, and the device with them.
        return device if device.player else None
    return device


def group_link_of(league: League) -> GroupLink | None:
    return GroupLink.objects.filter(league=league).first()


def people(league: League) -> QuerySet[Player]:
    """The players who could be somebody in the group."""
    nobody = Q(name__startswith=f"{FORMER_PLAYER} ") | Q(is_guest=True, key__regex=NAMELESS_GUEST)
    return league.players.exclude(nobody)


def has_left(player: Player) -> bool:
    """Put out, or anonymised."""
    return player.is_put_out or player.name.startswith(f"{FORMER_PLAYER} ")


def free_names(league: League) -> QuerySet[Player]:
    """Those that the group link gives to whoever taps them."""
    is_held = Exists(Device.objects.filter(player=OuterRef("pk")))
    return people(league).filter(~is_held, user=None, discord_id="", is_put_out=False)


def with_claims(league: League) -> QuerySet[Player]:
    """With `device_count` and `claimed_at`, the time of their latest device. The latest claims come first."""
    players = league.players.select_related("user")
    counted = players.annotate(device_count=Count("devices"), claimed_at=Max("devices__created_at"))
    return counted.order_by(F("claimed_at").desc(nulls_last=True), F("user").desc(nulls_last=True), "key")


def linkable_accounts(league: League) -> QuerySet[User]:
    """Members who have no player in it."""
    members = Q(pk__in=league.memberships.values("user")) | Q(is_superuser=True)
    return User.objects.filter(members).exclude(players__league=league).order_by("username")
