"""Commands that read the table and the ratings: rank, maps, tiers, table and leaderboard."""

from collections.abc import Iterable

from evenside.discord.calls import Call
from evenside.discord.commands.registry import MODE, Option, command, containing, suggest_players
from evenside.discord.lookups import as_reference, read_tiers
from evenside.presenters.discord.messages import Message, bold, plain
from evenside.presenters.tables import figure_text, ranking_name, record_text, standing_text
from league.models import Player
from league.names import name_key
from league.numbers import format_number
from league.queries.leagues import find_season
from league.queries.players import find_player
from ratings.queries.maps import record_by_map
from ratings.queries.results import results_of
from ratings.queries.tables import current_table, table_of
from ratings.queries.tallies import Scope
from ratings.queries.tiers import tiers_in, tiers_of
from ratings.services.tiers import set_tiers
from ratings.tables.rows import Table, TableRow
from ratings.tables.rules import RATING

UPDATING = "-# Ratings are catching up with the latest games."
ALL_TIME = "All time"


def suggest_seasons(call: Call, typed: str) -> Iterable[str]:
    return containing(typed, [ALL_TIME, *(season.name for season in call.league.seasons.all())])


PLAYER = Option("player", "A name or an @mention. Left out, you.", suggest=suggest_players)


@command("A player's place, record and rating.", PLAYER, MODE)
def rank(call: Call) -> Message:
    player = _named_player(call)
    scope, found = current_table(call.league, call.mode)
    if player.pk not in found.by_player:
        scope = Scope(call.league, call.mode)
        found = table_of(scope)
    row = found.by_player.get(player.pk)
    if row is None:
        return Message([f"{bold(player.name)} has no game in {plain(call.mode.name)} yet."])
    place = f"number {row.place} of {found.headcount}" if row.place else "too few games for a place"
    record = f"Won {row.totals.won}, drew {row.totals.drawn}, lost {row.totals.lost}."
    if row.rating is not None and found.rules.rank_by != RATING:
        record += f" Rated {figure_text(found, row, RATING)}."
    if tier := tiers_of(call.mode, [player.pk]).get(player.pk):
        record += f" Tier: {bold(tier)}."
    lines = [
        f"{bold(row.name)}: {standing_text(found, row)}, {place} in {plain(_name_of(scope))}.",
        record + (" Still provisional: the rating can move a lot." if row.provisional else ""),
    ]
    return Message(lines if found.up_to_date else [*lines, UPDATING])


@command("A player's record on each map.", PLAYER, MODE)
def maps(call: Call) -> Message:
    player = _named_player(call)
    lines = [
        f"{bold(each.map)}: {each.won}–{each.drawn}–{each.lost}, {each.win_rate:.0%} won"
        for each in record_by_map(results_of(call.mode, player))
    ]
    lead = ", by games won–drawn–lost:" if lines else " has no game on a named map yet."
    again = "maps", {"player": player.reference, "mode": call.mode.slug}
    return Message([bold(player.name) + lead, *lines], again=again)


@command(
    "The tiers, and how many are in each.",
    Option("set", "For organizers, such as: Bronze, Silver: 1400, Gold: 1600. Or none."),
    MODE,
)
def tiers(call: Call) -> Message:
    if "set" in call.options:
        call.need_organizer()
        set_tiers(call.mode, call.bystander, read_tiers(call.options["set"]))
    lines = [
        bold(tier.name)
        + ("" if tier.floor is None else f", from {format_number(tier.floor)}")
        + f": {tier.players}"
        for tier in tiers_in(call.mode)
    ]
    return Message(lines or [f"{plain(call.mode.name)} has no tiers."])


@command(
    "The table of this season, or of another.",
    Option("season", "Left out, the running one.", suggest=suggest_seasons),
    MODE,
)
def table(call: Call) -> Message:
    league, typed = call.league, call.options.get("season")
    is_overall = league.has_titles and not call.options.get("mode") and league.modes.count() > 1
    mode = None if is_overall else call.mode
    if typed:
        scope = Scope(
            league, mode, None if name_key(typed) == name_key(ALL_TIME) else find_season(league, typed)
        )
        found = table_of(scope)
    else:
        scope, found = current_table(league, mode)
    again = {"season": f"id:{scope.season.pk}" if scope.season else ALL_TIME} | (
        {"mode": mode.slug} if mode else {}
    )
    return Message(_lines(scope, found, found.rows) or ["Nobody has played yet."], again=("table", again))


@command("Everyone's ratings, best first.", MODE)
def leaderboard(call: Call) -> Message:
    scope = Scope(call.league, call.mode)
    found = table_of(scope, RATING)
    rows = [row for row in found.rows if row.rating is not None and row.active]
    return Message(
        _lines(scope, found, rows) or ["Nobody has a rated game yet."],
        again=("leaderboard", {"mode": call.mode.slug}),
    )


def _named_player(call: Call) -> Player:
    typed = call.options.get("player")
    return find_player(call.league, as_reference(typed)) if typed else call.player


def _name_of(scope: Scope) -> str:
    return ", ".join(
        [scope.mode.name if scope.mode else "Overall", *([scope.season.name] if scope.season else [])]
    )


def _lines(scope: Scope, found: Table, rows: Iterable[TableRow]) -> list[str]:
    by_rating = found.rules.rank_by == RATING
    lines = []
    for row in rows:
        figure = figure_text(found, row) + "?" * (by_rating and row.provisional)
        lines.append(f"`{row.place or '–':>2}` {bold(row.name)} {figure} · {record_text(row.totals)}")
    ranking = ranking_name(found.rules, found.rules.rank_by).lower()
    heading = [f"{bold(_name_of(scope))}: {ranking}, and games won–drawn–lost"]
    return lines and heading + ([UPDATING] if by_rating and not found.up_to_date else []) + lines
