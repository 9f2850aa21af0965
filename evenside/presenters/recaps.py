"""A night's recap, to paste in a chat."""

from collections.abc import Iterator
from dataclasses import replace

from django.contrib.humanize.templatetags.humanize import ordinal
from django.utils import formats

from evenside.presenters.chat import chat_text
from evenside.presenters.reports import who_beat_whom
from evenside.presenters.tables import short_number, standing_text, with_unit
from league.errors import some_of
from league.queries.games import StoredTeam
from matchmaking.honours.votes import Ballot
from matchmaking.lobbies.outcomes import Outcome
from matchmaking.nights.recaps import Recap
from ratings.tables.rows import Table, TableRow


def recap_text(recap: Recap, link: str) -> str:
    night, count = recap.night, len(recap.games)
    day = formats.date_format(night.time.astimezone(night.league.zone), "l j F")
    title = f"{chat_text(night.league.name)}, {day}: {count or 'no'} game{'s' * (count != 1)}"
    standings = [_standing(recap.table, row) for row in recap.table.rows]
    games = [
        f"Game {number}{' (cup)' * (game.pk in recap.left_out)}: "
        f"{_game(recap.teams[game.pk], recap.names, game.is_forfeit)}"
        for number, game in enumerate(recap.games, 1)
    ]
    parts = ([title], standings, list(_best(recap)), games, [link])
    return "\n\n".join("\n".join(lines) for lines in parts if any(lines))


def _standing(table: Table, row: TableRow) -> str:
    tally = {"won": row.totals.won, "drew": row.totals.drawn, "lost": row.totals.lost, "sat out": row.sat_out}
    facts = [f"{verb} {count}" for verb, count in tally.items() if count]
    gain = "" if row.gain is None else f" ({row.gain:+z.{table.decimals}f})"
    if row.totals.played or not table.unit.endswith("per_game"):
        facts.insert(0, standing_text(table, row))
    # A chat would renumber lines that begin "1." and so undo shared places.
    place = f"{ordinal(row.place)} " if row.place else ""
    return f"{place}{chat_text(row.name)}: {', '.join(facts)}{gain}"


def _best(recap: Recap) -> Iterator[str]:
    table = recap.table
    if recap.winners:
        names = [chat_text(row.name) for row in recap.winners]
        so_far = " so far" * recap.has_results_to_come
        yield f"Winner{'s' * (len(names) > 1)} of the night{so_far}: {some_of(names, 12)}"
    if recap.cup and recap.cup.ended_at and (champion := recap.cup.champion):
        yield f"{chat_text(recap.cup.name)} was won by {chat_text(str(champion))}"
    for stat in table.counted_stats[:1]:
        most = max(row.totals.stats.get(stat, 0) for row in table.rows)
        names = [chat_text(row.name) for row in table.rows if row.totals.stats.get(stat) == most]
        if most > 0:
            yield f"Top scorer: {some_of(names, 4)} ({with_unit(short_number(most), chat_text(stat))})"
    if recap.night.is_over and (winners := (ballot := Ballot(recap.night)).winners):
        names = [chat_text(name) for name in winners.values()]
        yield f"Voted best player{' so far' * ballot.is_open}: {some_of(names, 4)}"


def _game(teams: list[StoredTeam], names: dict[int, str], is_forfeit: bool) -> str:
    sides = [", ".join(chat_text(names[player]) for player in team.players) for team in teams]
    return who_beat_whom(sides, replace(Outcome.of(teams), is_forfeit=is_forfeit))
