"""Giving a season its honours when it ends, and again after any correction."""

from datetime import timedelta

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from league.actors import EVENSIDE
from league.models import League, Season
from league.queries.games import Position
from league.services.changes import log_event, writing
from league.timing import before_day
from matchmaking.honours.awards import honours_in
from matchmaking.models import Crowning, Honour
from ratings.models import PendingChange
from ratings.queries.tallies import Scope

CROWNED, RECROWNED = "season.crowned", "season.recrowned"
# A season that ended longer ago than this is history being entered, and no news.
NEWS_FOR = timedelta(days=14)
# Covers every time zone.
_A_DAY = timedelta(days=1)


def outdate_honours(league: League, since: Position | None) -> None:
    """Ratings run on through the seasons, so a change reaches all the later ones."""
    crownings = Crowning.objects.filter(season__league=league)
    if since:
        crownings = crownings.filter(season__ends_on__gte=since[0].date() - 2 * _A_DAY)
    crownings.update(changes=F("changes") + 1)


def uncrowned(seasons: QuerySet[Season]) -> list[Season]:
    """Those whose honours are missing or out of date, or that were crowned and have been made longer."""
    may_have_ended = Q(crowning=None) & (Q(is_closed=True) | Q(ends_on__lt=timezone.now().date() + _A_DAY))
    is_outdated = Q(crowning__changes__gt=F("crowning__changes_seen"))
    found = seasons.filter(may_have_ended | is_outdated).select_related("league", "crowning")
    return [season for season in found if season.has_ended or hasattr(season, "crowning")]


def seasons_due() -> list[int]:
    return [season.pk for season in uncrowned(Season.objects.all()) if not _is_behind(season)]


def crown(season_id: int) -> None:
    season = Season.objects.select_related("league").filter(pk=season_id).first()
    if season is None:
        return
    league = season.league
    # The row comes first, so that a change made while the honours are worked out is noted on it.
    with writing(league):
        season = league.seasons.filter(pk=season_id).first()
        if season is None or not season.has_ended:
            Honour.objects.filter(season=season_id).delete()
            Crowning.objects.filter(season=season_id).delete()
            return
        crowning, _ = Crowning.objects.get_or_create(season=season)
    honours = _earned(season)
    with writing(league):
        unchanged = Crowning.objects.filter(
            season=season, changes=crowning.changes, changes_seen__lt=F("changes")
        )
        if not _is_behind(season) and unchanged.update(changes_seen=crowning.changes):
            season.honours.all().delete()
            Honour.objects.bulk_create(honours)
            _announce(season, honours)


def _is_behind(season: Season) -> bool:
    """A change that the ratings have yet to take in may already have removed one of its players."""
    if not season.has_ended:
        return False
    after_it = Q(since_time__gt=before_day(season.ends_on, 3))
    return PendingChange.objects.filter(~after_it, league=season.league, ladder__is_official=True).exists()


def _earned(season: Season) -> list[Honour]:
    """In each mode, and in a league of titles over all of them too."""
    league = season.league
    by_mode = [honours_in(Scope(league, mode, season)) for mode in league.modes.all()]
    has_overall = league.has_titles and sum(map(bool, by_mode)) > 1
    overall = honours_in(Scope(league, None, season)) if has_overall else []
    return [honour for each in (overall, *by_mode) for honour in each]


def _announce(season: Season, honours: list[Honour]) -> None:
    league = season.league
    champions = [honour.player_id for honour in honours if honour.kind == Honour.Kind.CHAMPION]
    told = league.events.filter(action__in=(CROWNED, RECROWNED), subject_id=season.pk).first()
    # What was said before the season was made longer no longer counts.
    if told and told.at.astimezone(league.zone).date() >= season.ends_on:
        if sorted(told.after["players"]) != sorted(champions):
            log_event(league, EVENSIDE, RECROWNED, season, before=told.after, after={"players": champions})
    elif champions and league.today() - season.ends_on <= NEWS_FOR:
        log_event(league, EVENSIDE, CROWNED, season, after={"players": champions})
