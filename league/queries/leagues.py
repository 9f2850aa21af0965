"""Which leagues and modes there are, and who may see them."""

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from league.errors import LeagueGone, Refusal, listed
from league.models import League, Mode, Player, Role, Season, User
from league.names import name_key

AnyUser = User | AnonymousUser


def role_in(league: League, user: AnyUser) -> Role | None:
    """None for someone who may not even know that the league exists."""
    if isinstance(user, User):
        if user.is_superuser:
            return Role.OWNER
        if role := league.memberships.filter(user=user).values_list("role", flat=True).first():
            return Role(role)
    return Role.VISITOR if league.is_public else None


def role_of_player(player: Player) -> Role:
    """That of their linked account, and at least a player's unless they were put out."""
    if player.is_put_out:
        return Role.VISITOR
    user = player.user
    role = role_in(player.league, user) if user and user.is_active else None
    return role or Role.PLAYER


def leagues_of(user: AnyUser, at_least: Role = Role.VISITOR) -> QuerySet[League]:
    if user.is_superuser:
        return League.objects.all()
    allowed = Q(is_public=True) if at_least == Role.VISITOR else Q(pk__in=[])
    if isinstance(user, User):
        allowed |= Q(pk__in=user.memberships.filter(role__gte=at_least).values("league"))
    return League.objects.filter(allowed)


def is_organizer(user: AnyUser) -> bool:
    """Of any league. Organizers may use the admin and start more leagues."""
    return user.is_active and (user.is_superuser or leagues_of(user, Role.ORGANIZER).exists())


def find_league(slug: str) -> League:
    if league := League.objects.filter(slug=slug).first():
        return league
    slugs = list(League.objects.values_list("slug", flat=True)[:10])
    hint = f" The leagues here include {listed(slugs)}." if slugs else ""
    raise Refusal(f"There is no league “{slug}”.{hint}", code="unknown_league", field="league")


def find_mode(league: League, wanted: str | None = None) -> Mode:
    """By slug or name; the league's default mode if none is wanted."""
    modes = list(league.modes.all())
    if not wanted:
        return modes[0]
    by_name = {name_key(mode.name): mode for mode in modes} | {name_key(mode.slug): mode for mode in modes}
    if mode := by_name.get(name_key(wanted)):
        return mode
    message = f"{league.name} has no mode “{wanted}”. It has {listed(mode.slug for mode in modes)}."
    raise Refusal(message, code="unknown_mode", field="mode")


def find_season(league: League, name: str) -> Season:
    """The latest of that name, or `id:12`."""
    for season in league.seasons.all():
        if name_key(name) in (name_key(season.name), f"id:{season.pk}"):
            return season
    raise Refusal(f"{league.name} has no season “{name}”.", code="unknown_season", field="season")


def revision_of(league: League) -> int:
    """As it is now."""
    revision = League.objects.filter(pk=league.pk).values_list("revision", flat=True).first()
    if revision is None:
        raise LeagueGone
    return revision
