"""How lobbies, reports and games look in a channel, in answers and in announcements alike."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from evenside.presenters.counting import counts_in_words
from evenside.presenters.discord.contests import map_part
from evenside.presenters.discord.messages import GREEN, RED, Button, Message, bold, name_lines, plain
from evenside.presenters.games import SeatView, view_games
from evenside.presenters.lobbies import LobbyView, view_lobby
from evenside.presenters.lobby_teams import DraftView, LobbyTeam
from evenside.presenters.reports import ReportView
from league.actors import Actor
from league.models import Game
from league.numbers import format_number
from matchmaking.models import Lobby, Report
from ratings.queries.ladders import official_ladder

# One row of buttons holds this many teams and a draw.
TEAMS_WITH_BUTTONS = 4
BROKEN_WISHES_SHOWN = 3


def team_lines(teams: Sequence[LobbyTeam]) -> Iterator[str]:
    for team in teams:
        if team.goes_by_players:
            yield f"{bold(team.name)} ({team.chance:.0%})"
        else:
            yield from name_lines(f"{bold(team.name)} ({team.chance:.0%}):", map(plain, team.with_roles))


def lobby_card(lobby: Lobby) -> Message:
    """As it stands: its draft, its teams, its report or its game. A channel is no place for secrets."""
    shown = view_lobby(lobby, Actor(""))
    lobby = shown.lobby
    if shown.draft:
        return _draft_card(lobby, shown.draft)
    if shown.report:
        return _with_next_game(shown, _report_card(shown, shown.report))
    if shown.counted_report and shown.counted_report.objections:
        return _report_card(shown, shown.counted_report)
    if lobby.game:
        return _with_next_game(shown, game_card(lobby.game))
    if lobby.is_cancelled:
        return Message([f"{plain(str(lobby))} was cancelled. {lobby.why_cancelled}."])
    return _teams_card(shown)


def _teams_card(shown: LobbyView) -> Message:
    lobby, maps = shown.lobby, map_part(shown)
    occasion = f"{lobby.tie.cup}: {shown.stage_in_cup}" if lobby.tie else lobby.mode.name
    if shown.contest and (standing := shown.contest.standing):
        occasion += f", game {shown.contest.game_number}. {standing}"
    lines = [f"{bold(str(lobby))}, {plain(occasion)}", *team_lines(shown.teams)]
    if shown.bench:
        lines += name_lines("Sitting out:", map(plain, shown.bench))
    lines += maps.lines
    broken = [f"{'Breaks a must' if wish.must else 'Not kept'}: {wish.text}." for wish in shown.broken]
    notes = [*broken[:BROKEN_WISHES_SHOWN], shown.doubt.sentence if shown.doubt else "", shown.matched_on]
    lines += [f"-# {plain(note)}" for note in notes if note]
    # Where it is not called a lobby, nothing else says what that option takes.
    command = f"/report lobby:{lobby.shown_number}" if lobby.mode.venue or lobby.court else "/report"
    commands, buttons = [*maps.commands], [*(maps.buttons or _result_buttons(shown))]
    if hasattr(lobby, "details"):
        commands.append("-# Its players get the lobby's password and server with `/details`.")
        buttons.append(Button("Lobby details", "details", {"lobby": lobby.pk}))
    commands.append(f"-# Afterwards, `{command}` who won.")
    return Message(lines, buttons, maps.pings, again=_again(lobby), commands=commands)


def _result_buttons(shown: LobbyView) -> list[Button]:
    seen = {"lobby": shown.lobby.pk, "seen": shown.lobby.version}
    endings: dict[str, object] = {f"{team.name} won": team.number for team in shown.teams} | {"Draw": "draw"}
    if len(shown.teams) == 1:
        endings = {"All won": "us", "All lost": "them"}
    buttons = [Button(label, "report", seen | {"winner": word}) for label, word in endings.items()]
    return buttons if len(shown.teams) <= TEAMS_WITH_BUTTONS else []


def _with_next_game(shown: LobbyView, card: Message) -> Message:
    if not (shown.contest and shown.contest.standing):
        return card
    following = shown.contest.next_lobby
    buttons = [Button("Next game", "teams", {"lobby": following.pk})] if following else []
    return replace(
        card, lines=[*card.lines, plain(shown.contest.standing)], buttons=[*card.buttons, *buttons]
    )


def _report_card(view: LobbyView, shown: ReportView) -> Message:
    lobby, report = view.lobby, shown.report
    confirm = f"`/confirm lobby:{lobby.shown_number}`"
    if not shown.is_a_claim:
        settle = f"An organizer can `/report` who won, or dismiss it with {confirm}."
        return Message([f"{plain(str(lobby))}: {plain(shown.summary)}."], commands=[settle])
    reporter = bold(report.reporter.name) if report.reporter else "Somebody"
    # Nobody has been shown the teams of a player's own game, so "Blue won" would say nothing.
    said = view.story if lobby.is_own_game else shown.summary
    lines = [f"{plain(str(lobby))}: {reporter} reports “{plain(said)}”."]
    lines += map(plain, shown.counts)
    for vote, claim in shown.objections[:5]:
        said = vote.reason or claim
        lines.append(f"{bold(vote.player.name)} disputes it" + (f": “{plain(said)}”" if said else "."))
    if report.status == Report.Status.PENDING:
        next_step = "Were you in it? `/confirm` or `/dispute`."
    elif lobby.game:
        next_step = f"It counts until an organizer edits it, or keeps it with {confirm}."
    else:
        next_step = f"It waits for an organizer: {confirm}, or `/report` what happened."
    options = {"lobby": lobby.pk, "version": report.version, "seen": lobby.version}
    buttons = [Button("Confirm", "confirm", options, GREEN), Button("Dispute", "dispute", options, RED)]
    return Message(lines, buttons, commands=[next_step])


def game_card(game: Game) -> Message:
    [view] = view_games([game])
    decimals = official_ladder(game.mode).decimals
    where = f"{game.mode.name}, {game.map}" if game.map else game.mode.name
    lines = [f"**Game {game.pk}**, {plain(where)}" + (" (voided)" if game.is_voided else "")]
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
        f"**{lobby}**: the captain of {turn}, who is named first, picks.",
        *team_lines(draft.teams),
        *name_lines("Still free:", map(plain, draft.available.values())),
    ]
    seen = {"lobby": lobby.pk, "seen": lobby.version}
    buttons = [Button(name, "pick", seen | {"player": f"id:{pk}"}) for pk, name in draft.available.items()]
    return Message(lines, buttons, again=_again(lobby), commands=["-# Say `/pick`."])


def _again(lobby: Lobby) -> tuple[str, dict[str, int]]:
    return "teams", {"lobby": lobby.pk}
