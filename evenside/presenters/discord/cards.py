"""How queues, lobbies, reports and games look in a channel, in answers and in announcements alike."""

from collections.abc import Iterator, Sequence

from evenside.presenters.counting import counts_in_words
from evenside.presenters.discord.messages import GREEN, RED, Button, Message, bold, mention, name_lines, plain
from evenside.presenters.games import SeatView, view_games
from evenside.presenters.lobbies import LobbyView, view_lobby
from evenside.presenters.lobby_teams import DraftView, LobbyTeam
from evenside.presenters.reports import ReportView
from league.actors import Actor
from league.models import Game
from league.numbers import format_number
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


def team_lines(teams: Sequence[LobbyTeam]) -> Iterator[str]:
    for team in teams:
        if team.goes_by_players:
            yield f"{bold(team.name)} ({team.chance:.0%})"
        else:
            yield from name_lines(f"{bold(team.name)} ({team.chance:.0%}):", map(plain, team.players))


def lobby_card(lobby: Lobby) -> Message:
    """As it stands: its draft, its teams, its report or its game. A channel is no place for secrets."""
    shown = view_lobby(lobby, Actor(""))
    lobby = shown.lobby
    if shown.draft:
        return _draft_card(lobby, shown.draft)
    if shown.report:
        return _report_card(shown, shown.report)
    if shown.counted_report and shown.counted_report.objections:
        return _report_card(shown, shown.counted_report)
    if lobby.game:
        return game_card(lobby.game)
    if lobby.is_cancelled:
        return Message([f"{plain(str(lobby))} was cancelled."])
    occasion = f"{lobby.tie.cup}: {shown.stage_in_cup}" if lobby.tie else lobby.mode.name
    lines = [f"{bold(str(lobby))}, {plain(occasion)}", *team_lines(shown.teams)]
    if shown.bench:
        lines += name_lines("Sitting out:", map(plain, shown.bench))
    # Where it is not called a lobby, nothing else says what that option takes.
    command = f"/report lobby:{lobby.shown_number}" if lobby.mode.venue or lobby.court else "/report"
    doubt = shown.doubt.sentence if shown.doubt else ""
    notes = plain(doubt), plain(shown.matched_on), f"Afterwards, `{command}` who won."
    lines += [f"-# {note}" for note in notes if note]
    seen = {"lobby": lobby.pk, "seen": lobby.version}
    buttons = [
        *(Button(f"{team.name} won", "report", seen | {"winner": team.number}) for team in shown.teams),
        Button("Draw", "report", seen | {"winner": "draw"}),
    ]
    if len(shown.teams) == 1:
        endings = {"All won": "us", "All lost": "them"}
        buttons = [Button(label, "report", seen | {"winner": word}) for label, word in endings.items()]
    return Message(lines, buttons if len(shown.teams) <= TEAMS_WITH_BUTTONS else (), again=_again(lobby))


def _report_card(view: LobbyView, shown: ReportView) -> Message:
    lobby, report = view.lobby, shown.report
    reporter = bold(report.reporter.name) if report.reporter else "Somebody"
    # Nobody has been shown the teams of a player's own game, so "Blue won" would say nothing.
    said = view.story if lobby.is_own_game else shown.summary
    lines = [f"{plain(str(lobby))}: {reporter} reports “{plain(said)}”."]
    lines += map(plain, shown.counts)
    if not shown.is_a_claim:
        settle = (
            f"An organizer can `/report` who won, or dismiss it with `/confirm lobby:{lobby.shown_number}`."
        )
        return Message([f"{plain(str(lobby))}: {plain(shown.summary)}.", settle])
    for vote, claim in shown.objections[:5]:
        said = vote.reason or claim
        lines.append(f"{bold(vote.player.name)} disputes it" + (f": “{plain(said)}”" if said else "."))
    if report.status == Report.Status.PENDING:
        lines.append("Were you in it? `/confirm` or `/dispute`.")
    elif lobby.game:
        lines.append(
            f"It counts until an organizer edits it, or keeps it with `/confirm lobby:{lobby.shown_number}`."
        )
    else:
        lines.append(
            f"It waits for an organizer: `/confirm lobby:{lobby.shown_number}`, or `/report` what happened."
        )
    options = {"lobby": lobby.pk, "version": report.version, "seen": lobby.version}
    return Message(
        lines, [Button("Confirm", "confirm", options, GREEN), Button("Dispute", "dispute", options, RED)]
    )


def game_card(game: Game) -> Message:
    [view] = view_games([game])
    ladder = official_ladder(game.mode)
    decimals = create_system(ladder.system, ladder.settings).decimals
    lines = [f"**Game {game.pk}**, {plain(game.mode.name)}" + (" (voided)" if game.is_voided else "")]
    if view.teams[0].sets or game.is_forfeit:
        lines.append(f"{plain(view.headline)}.")
    for team in view.by_place:
        facts = [team.outcome if len(view.teams) <= 2 else f"in place {team.rank}"]
        facts += [] if team.score is None or team.sets else [f"with {format_number(team.score)}"]
        facts += [] if team.chance is None else [f"(chance {team.chance:.0%})"]
        lines += name_lines(
            f"{bold(team.name)} {' '.join(facts)}:", (_with_gain(seat, decimals) for seat in team.seats)
        )
    names = {seat.id: seat.name for team in view.teams for seat in team.seats}
    lines += map(plain, counts_in_words([view.main_stat], view.counts, names))
    return Message(lines, again=("game", {"game": game.pk}))


def _with_gain(seat: SeatView, decimals: int) -> str:
    gain = f" {seat.change.rating - seat.change.rating_before:+z.{decimals}f}" if seat.change else ""
    return plain(seat.name) + gain


def _draft_card(lobby: Lobby, draft: DraftView) -> Message:
    turn = plain(draft.turn.name) if draft.turn else "each team"
    lines = [
        f"**{lobby}**: the captain of {turn}, who is named first, may `/pick`.",
        *team_lines(draft.teams),
        *name_lines("Still free:", map(plain, draft.available.values())),
    ]
    seen = {"lobby": lobby.pk, "seen": lobby.version}
    buttons = [Button(name, "pick", seen | {"player": f"id:{pk}"}) for pk, name in draft.available.items()]
    return Message(lines, buttons, again=_again(lobby))


def _again(lobby: Lobby) -> tuple[str, dict[str, int]]:
    return "teams", {"lobby": lobby.pk}
