"""The rules that a table goes by."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Exists, Q

from league.models import Mode, Season
from ratings.models import TableRules
from ratings.tables.rules import Rules


def rules_of(mode: Mode) -> TableRules:
    """As the organizer chose them."""
    return mode.table_rules.filter(season=None).first() or TableRules(mode=mode)


def rules_in_force(modes: Sequence[Mode], season: Season | None = None) -> dict[int, Rules]:
    """By mode. A season that has ended keeps the rules that it ended under."""
    wanted = Q(season=None) | Q(season=season)
    rows = sorted(TableRules.objects.filter(wanted, mode__in=modes), key=lambda row: bool(row.season_id))
    chosen = {row.mode_id: row for row in rows}
    return {mode.pk: _plain(chosen.get(mode.pk) or TableRules(), mode, season) for mode in modes}


def share_their_rules(modes: Sequence[Mode]) -> bool:
    """Whether a high score wins is the mode's own matter, and no rule of its table."""
    return len({replace(rules, high_score_wins=True) for rules in rules_in_force(modes).values()}) == 1


def counted_games(counts_unrated: bool, path: str = "") -> Q:
    """Those of the confirmed games that count. `path` leads from the rows to their game."""
    return Q() if counts_unrated else Q(**{f"{path}rated": True}) | Q(**{f"{path}is_forfeit": True})


def counted_in(mode: Mode, path: str) -> Q:
    """The same in all time, without a query of its own for the mode's rule."""
    leaves_out_unrated = Exists(mode.table_rules.filter(season=None, counts_unrated=False))
    return Q(**{f"{path}mode": mode}) & (counted_games(False, path) | ~Q(leaves_out_unrated))


def _plain(row: TableRules, mode: Mode, season: Season | None) -> Rules:
    chosen = {name: getattr(row, name) for name in TableRules.CHOSEN_FIELDS}
    chosen |= {"tie_breaks": tuple(row.tie_breaks), "place_points": tuple(row.place_points)}
    rules = Rules(**chosen, high_score_wins=mode.high_score_wins)
    return replace(rules, rank_by=season.rank_by) if season and season.rank_by else rules
