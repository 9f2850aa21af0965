"""How queues, lobbies, reports and games look in a channel, in answers and in announcements alike."""

from collections.abc import Iterator, Sequence
from itertools import chain

from evenside.presenters.discord.messages import GREEN, RED, Button, Message, bold, mention, name_lines, plain
from evenside.presenters.games import SeatView, view_games
from league.models import Game
from league.models.games import team_name
from league.numbers import format_number
from league.queries.players import player_names
from matchmaking.lobbies.queries import seats_by_team, with_seats
from matchmaking.lobbies.report_queries import in_words
from matchmaking.models import Lobby, Queue, ReadyCheck, Report
from matchmaking.queues.queries import waiting_in
from ratings.queries.ladders import official_ladder
from ratings.systems.registry import create_system

# One row of buttons holds this many teams and a draw.
TEAMS_WITH_BUTTONS = 4


def headcount(queue: Queue) -> str:
    return f"{waiting_in(queue).count()} waiting, and a game takes {queue.rules.seats}"


def queue_buttons(queue: Queue) -> list[Button]:
    options = {"queue_id": queue.pk}
    return [Button(f"Join {queue.name}", "join", options, GREEN), Button("Leave", "leave", options)]


def ready_check_card(check: ReadyCheck) -> Message:
    awaited = [ticket.player for ticket in check.tickets.filter(is_ready=False).select_related("player")]
    # Each reader's Discord shows this as a countdown.
    deadline = f"<t:{int(check.deadline.timestamp())}:R>"
    return Message(
        [
            f"{bold(check.queue.name)} has a game. Say `/ready`, or lose your place {deadline}.",
            *name_lines("Waiting for", map(mention, awaited)),
        ],
        [
            Button("Ready", "ready", {"check": check.pk}, GREEN),
            Button("Can't play", "decline", {"check": check.pk}, RED),
        ],
        pings=awaited,
    )


def team_lines(teams: Sequence[Sequence[str]], chances: Sequence[float]) -> Iterator[str]:
    for number, (names, chance) in enumerate(zip(teams, chances, strict=True), 1):
        yield from name_lines(f"**{team_name(number, len(teams))}** ({chance:.0%}):", map(plain, names))


def lobby_card(lobby: Lobby) -> Message:
    if lobby.is_drafting:
        return _draft_card(lobby)
    if lobby.game:
        return game_card(lobby.game)
    if not lobby.is_open:
        return Message([f"Lobby {lobby.pk} was cancelled."])
    seated = seats_by_team(with_seats(Lobby.objects.filter(pk=lobby.pk)).get())
    lines = [
        f"**Lobby {lobby.pk}**, {plain(lobby.mode.name)}",
        *team_lines([[seat.player.name for seat in team] for team in seated], lobby.chances),
    ]
    if bench := [plain(seat.player.name) for seat in lobby.bench.select_related("player")]:
        lines += name_lines("Sitting out:", bench)
    notes = [plain(lobby.matched_on), "Afterwards, `/report` who won."]
    lines += [f"-# {note}" for note in notes if note]
    winners = [team_name(number, len(seated)) for number in range(1, len(seated) + 1)]
    buttons = [
        *(Button(f"{name} won", "report", {"lobby": lobby.pk, "winner": name}) for name in winners),
        Button("Draw", "report", {"lobby": lobby.pk, "winner": "draw"}),
    ]
    return Message(lines, buttons if len(seated) <= TEAMS_WITH_BUTTONS else (), again=_again(lobby))


def report_card(report: Report) -> Message:
    lobby = report.lobby
    if not lobby.is_open:
        return lobby_card(lobby)
    reporter = bold(report.reporter.name) if report.reporter else "Somebody"
    lines = [f"Lobby {lobby.pk}: {reporter} reports “{in_words(report.ranks, report.scores)}”."]
    for vote in report.votes.filter(agrees=False).select_related("player")[:5]:
        said = vote.reason or (in_words(**vote.claim) if vote.claim else "")
        lines.append(f"{bold(vote.player.name)} disputes it" + (f": “{plain(said)}”" if said else "."))
    if report.status == Report.Status.PENDING:
        lines.append("Were you in it? `/confirm` or `/dispute`.")
    else:
        lines.append(f"It waits for an organizer: `/confirm lobby:{lobby.pk}`, or `/report` what happened.")
    options = {"lobby": lobby.pk, "version": report.version}
    return Message(
        lines, [Button("Confirm", "confirm", options, GREEN), Button("Dispute", "dispute", options, RED)]
    )


def game_card(game: Game) -> Message:
    [view] = view_games(game.mode, [game])
    ladder = official_ladder(game.mode)
    decimals = create_system(ladder.system, ladder.settings).decimals
    lines = [f"**Game {game.pk}**, {plain(game.mode.name)}" + (" (voided)" if game.is_voided else "")]
    for team in view.by_place:
        facts = [team.outcome if len(view.teams) == 2 else f"in place {team.rank}"]
        facts += [] if team.score is None else [f"with {format_number(team.score)}"]
        facts += [] if team.chance is None else [f"(chance {team.chance:.0%})"]
        lines += name_lines(
            f"**{team.name}** {' '.join(facts)}:", (_with_gain(seat, decimals) for seat in team.seats)
        )
    return Message(lines, again=("game", {"game": game.pk}))


def _with_gain(seat: SeatView, decimals: int) -> str:
    gain = f" {seat.change.rating - seat.change.rating_before:+z.{decimals}f}" if seat.change else ""
    return plain(seat.name) + gain


def _draft_card(lobby: Lobby) -> Message:
    draft = lobby.draft
    known = player_names(lobby.league, [*chain(*draft.teams), *draft.available])
    teams = [[known[player] for player in team if player in known] for team in draft.teams]
    free = {player: known[player] for player in draft.available if player in known}
    turn = team_name(draft.turn or 1, len(teams))
    lines = [
        f"**Lobby {lobby.pk}**: {turn}'s captain, who is named first, may `/pick`.",
        *team_lines(teams, draft.chances),
        *name_lines("Still free:", map(plain, free.values())),
    ]
    buttons = [Button(name, "pick", {"lobby": lobby.pk, "player": f"id:{pk}"}) for pk, name in free.items()]
    return Message(lines, buttons, again=_again(lobby))


def _again(lobby: Lobby) -> tuple[str, dict[str, int]]:
    return "teams", {"lobby": lobby.pk}
