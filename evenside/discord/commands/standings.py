"""Commands that read the ratings: rank and leaderboard."""

from evenside.discord.calls import Call
from evenside.discord.commands.registry import MODE, Option, command, suggest_players
from evenside.discord.lookups import as_reference
from evenside.presenters.discord.messages import Message, bold, plain
from league.queries.players import find_player
from ratings.queries import leaderboard as boards

UPDATING = "-# Ratings are catching up with the latest games."


@command(
    "A player's rating, place and record.",
    Option("player", "A name or an @mention. Left out, you.", suggest=suggest_players),
    MODE,
)
def rank(call: Call) -> Message:
    typed = call.options.get("player")
    player = find_player(call.league, as_reference(typed)) if typed else call.player
    board = boards.leaderboard(call.mode)
    row = next(row for row in board.rows if row.id == player.pk)
    if not row.games:
        return Message([f"{bold(row.name)} has no rated game in {plain(call.mode.name)} yet."])
    ranked = _ranked(board)
    place = f"number {ranked.index(row) + 1} of {len(ranked)}" if row.active else "not active lately"
    lines = [
        f"{bold(row.name)}: {_rating(row, board)}, {place} in {plain(call.mode.name)}.",
        f"Won {row.wins}, drew {row.draws}, lost {row.losses}."
        + (" Still provisional: the rating can move a lot." if row.provisional else ""),
    ]
    return Message(lines if board.up_to_date else [*lines, UPDATING])


@command("Everyone's ratings, best first.", MODE)
def leaderboard(call: Call) -> Message:
    board = boards.leaderboard(call.mode)
    rows = [
        f"`{place:>2}` {bold(row.name)} {_rating(row, board)} · {row.wins}–{row.draws}–{row.losses}"
        for place, row in enumerate(_ranked(board), 1)
    ]
    heading = [
        f"{bold(call.mode.name)}: rating, and games won–drawn–lost",
        *([] if board.up_to_date else [UPDATING]),
    ]
    return Message(
        heading + rows if rows else ["Nobody has a rated game yet."],
        again=("leaderboard", {"mode": call.mode.slug}),
    )


def _ranked(board: boards.Leaderboard) -> list[boards.Row]:
    return [row for row in board.rows if row.active and row.games]


def _rating(row: boards.Row, board: boards.Leaderboard) -> str:
    return f"{row.rating:z.{board.decimals}f}" + ("?" if row.provisional else "")
