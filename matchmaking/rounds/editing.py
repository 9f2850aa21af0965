"""Changing a round while it is a draft."""

from dataclasses import replace

from league.actors import Actor
from league.errors import Conflict, Refusal, listed
from league.models import Job, Player
from league.services.changes import log_event, writing
from league.work.jobs import request_job
from matchmaking.algorithms.teams import propose
from matchmaking.lobbies.checks import moved_on
from matchmaking.lobbies.matchups import TeamOrder, load_matchup
from matchmaking.models import Round, RoundEntry
from matchmaking.nights.queries import live_night
from matchmaking.rounds.comparisons import COMPARING, comparison_of
from matchmaking.rounds.drawing import seat_entries
from matchmaking.rounds.pools import entries_of


def swap_players(round: Round, actor: Actor, one: Player, other: Player, *, seen: int | None = None) -> None:
    """Each takes the other's place, in any lobby or on the bench."""
    with writing(round.league):
        _check_draft(round, seen)
        first, second = (_entry(round, player) for player in (one, other))
        if (first.lobby, first.team) == (second.lobby, second.team):
            where = "on the same team" if first.lobby else "both on the bench"
            message = f"{one.name} and {other.name} are {where}, so a swap would change nothing."
            raise Refusal(message, code="same_place", field="players")
        first.lobby, first.team, second.lobby, second.team = (
            second.lobby,
            second.team,
            first.lobby,
            first.team,
        )
        RoundEntry.objects.bulk_update([first, second], ["lobby", "team"])
        _mark_edited(round, first.lobby, second.lobby)
        swapped = {"players": [one.pk, other.pk]}
        log_event(round.league, actor, "round.swapped", round, after=swapped, organizers_only=True)


def even_the_odds(round: Round, actor: Actor, number: int, *, seen: int | None = None) -> None:
    """Split one lobby's players again as a lone lobby would be: for the odds, whatever the SBGF becomes."""
    _check_draft(round, seen)
    entries = [entry for entry in entries_of(round) if entry.lobby == number]
    if len(entries) < 2:
        raise Refusal(
            f"This round has no {round.mode.lobby_word} {number}.", code="unknown_lobby", field="lobby"
        )
    players = [entry.player for entry in entries]
    matchup = load_matchup(round.mode, TeamOrder(players), live_night(round.mode))
    lineup = propose(replace(matchup.official, count=1))[0].teams
    with writing(round.league):
        _check_draft(round, round.version)
        seated = round.entries.filter(lobby=number)
        for side, team in enumerate(lineup, 1):
            seated.filter(player__in=team).update(team=side)
        _mark_edited(round, number)
        after = {"lobby": number, "teams": [{"players": list(team)} for team in lineup]}
        log_event(round.league, actor, "round.evened", round, after=after, organizers_only=True)


def request_comparison(round: Round, actor: Actor) -> Job:
    """Have the draft's pool drawn by every method. The draft stays as it is."""
    with writing(round.league):
        _check_draft(round)
        event = log_event(round.league, actor, "round.compared", round, organizers_only=True)
        return request_job(round.league, COMPARING, {"round": round.pk}, version=str(event.pk))


def use_method(round: Round, actor: Actor, method: str, *, seen: int | None = None) -> None:
    """Replace the draft's lobbies, swaps included, with those that the comparison showed for this method."""
    with writing(round.league):
        _check_draft(round, seen)
        job = comparison_of(round)
        if job is None or not job.is_done:
            raise Conflict("Compare the methods first.", code="not_compared")
        rows = {row["method"]: row for row in job.result or ()}
        if method not in rows:
            raise Refusal(f"Choose {listed(rows, 'or')}.", code="unknown_method", field="method")
        if rows[method]["refusal"]:
            raise Refusal(rows[method]["refusal"], code="method_refused", field="method")
        entries = entries_of(round)
        seat_entries(entries, rows[method]["teams"])
        RoundEntry.objects.bulk_update(entries, ["lobby", "team"])
        before = {"method": round.order["method"]}
        round.order["method"], round.edited_lobbies = method, []
        _mark_edited(round)
        after = {"method": method}
        log_event(
            round.league, actor, "round.changed", round, before=before, after=after, organizers_only=True
        )


def _mark_edited(round: Round, *numbers: int | None) -> None:
    round.edited_lobbies = sorted(filter(None, {*round.edited_lobbies, *numbers}))
    round.version += 1
    round.save()


def _entry(round: Round, player: Player) -> RoundEntry:
    if entry := round.entries.filter(player=player).last():
        return entry
    raise Refusal(f"{player.name} is not in this round.", code="wrong_players", field="players")


def reload_round(round: Round, seen: int | None = None) -> None:
    """`seen` is the version of the draft that the person was shown."""
    try:
        round.refresh_from_db()
    except Round.DoesNotExist:
        raise Conflict("This draft has been discarded.", code="round_gone") from None
    if seen not in (None, round.version):
        raise moved_on("Someone changed this draft meanwhile.")


def _check_draft(round: Round, seen: int | None = None) -> None:
    reload_round(round, seen)
    if not round.is_draft:
        message = "This round is published. Change a game's teams on its own page."
        raise Conflict(message, code="round_published")
