from datetime import date, timedelta

from django.utils import timezone

from evenside.tidying.aliases import add_alias
from evenside.transfer import importing, previews
from evenside.transfer.exporting import games_file
from league.queries.games import all_results
from league.queries.players import find_players
from league.results import ALL_LOST, GameResult, TeamResult
from league.services.games import record_game, void_game
from league.services.leagues import create_mode
from league.services.players import update_player
from league.services.roster import add_roster
from league.services.seasons import create_season
from league.sheets.roster import read_roster
from matchmaking.contests.maps import choose_map
from matchmaking.courts.plans import set_courts
from matchmaking.lobbies import reports
from matchmaking.lobbies.results import cancel_lobby, record_result
from matchmaking.nights.teams import reshuffle
from matchmaking.queues.services import create_queue
from matchmaking.queues.suspensions import suspend
from matchmaking.rounds.ordering import order_round
from matchmaking.rounds.publishing import publish_round
from matchmaking.sign_ups.answers import bring_guest, sign_up
from matchmaking.wishes import services as wishes
from ratings.queries.leaderboard import leaderboard
from ratings.services.configuration import track_system, update_rating_settings
from ratings.services.tiers import set_tiers
from tests.support.cups import start, win
from tests.support.leagues import ACTOR, add_history, play, settle
from tests.support.lobbies import create_lobby, start_draft
from tests.support.nights import begin
from tests.support.opinions import opine
from tests.support.queues import join
from tests.support.sign_ups import plan


def bring(mode, text, **chosen):
    """Returns how many games were added."""
    choices = importing.choices_for(mode, chosen)
    inspection = importing.examine(mode, text.encode(), choices)
    return importing.store(mode, ACTOR, inspection, choices, "sheet.csv").added


def preview(mode, text, **chosen):
    choices = importing.choices_for(mode, chosen)
    return previews.preview_games(mode, importing.examine(mode, text.encode(), choices), choices)


def upload(api, text, **fields):
    response = api.post("uploads/", {"text": text, **fields})
    assert response.status_code == 201, response.json()
    return response.json()


def confirm(api, uploaded, **fields):
    return api.post(f"uploads/{uploaded['id']}/confirm/", fields or None)


def choose(api, uploaded, **choices):
    return api.put(f"uploads/{uploaded['id']}/choices/", choices)


def sheet(*rows, header="Winner,Loser"):
    return "\n".join([header, *rows]) + "\n"


def dated(*rows):
    return sheet(*rows, header="Date,Winner,Loser")


def exported(mode):
    with games_file(mode, "csv") as file:
        return file.read().decode()


def history(mode):
    """In played order, as rows of `sheet`."""
    return [
        ",".join("+".join(team.players) for team in sorted(game.teams, key=lambda team: team.rank))
        for game in all_results(mode)
    ]


def ratings(mode, ladder=None):
    settle()
    rows = leaderboard(mode, ladder).rows
    return {row.name: (row.rating, row.mean, row.uncertainty, row.games) for row in rows}


def names(league):
    return sorted(league.players.values_list("name", flat=True))


def busy_league(mode):
    """Gives the league some of everything that its archive holds. It needs the `players` fixture."""
    league, named = mode.league, {player.name: player for player in mode.league.players.all()}
    everyone = list(named)
    side = create_mode(league, ACTOR, "Side", high_score_wins=False)
    update_rating_settings(side, ACTOR, parent=mode)
    track_system(mode, ACTOR, "elo")
    create_season(
        league, ACTOR, name="Spring", starts_on=date(2025, 1, 1), ends_on=date(2025, 6, 1), widening=0.5
    )
    update_player(named["Ana"], ACTOR, first_guess=1.0, discord_id="123456789012345678")
    add_alias(named["Ana"], ACTOR, "Annie")
    league.remembered_choices.create(fingerprint="f", choices={"winner": "last"})
    add_history(mode, 12)
    opine(mode, everyone[:3], everyone)
    bring(mode, sheet("Ana,Bo", "Bo,Ana", "Ana,Bo"))
    bring(mode, sheet("Ana,Bo", "Bo,Ana", "Ana,Bo", "Cy,Zed"))
    bring(mode, sheet("Ana,Bo,", "Bo,Ana,", "Ana,Bo,", "Cy,Zed,Dust", header="Winner,Loser,Map"))
    add_roster(league, ACTOR, read_roster(b"Bo\nYan").entries)
    void_game(play(mode, "Ana", "Cy", notes="Ana was late"), ACTOR)
    lines = (TeamResult(("Ana",), score=70, stats=({"putts": 31.5},)), TeamResult(("Di",), score=75))
    record_game(side, ACTOR, GameResult(lines))
    in_sets = (TeamResult(("Ana",), sets=(6, 3, 10)), TeamResult(("Di",), sets=(4, 6, 7)))
    record_game(mode, ACTOR, GameResult(in_sets))
    record_game(mode, ACTOR, GameResult((TeamResult(("Bo",), 1), TeamResult(("Ana",), 2)), is_forfeit=True))
    record_game(mode, ACTOR, GameResult((TeamResult(("Ana", "Cy"), ALL_LOST),), rated=False))
    settle()

    wishes.set_rules(mode, ACTOR, tolerance=5)
    wishes.choose_roles(mode, ACTOR, named["Ana"], ["keeper"])
    wishes.add_wish(mode, ACTOR, "apart", [named["Ana"], named["Bo"]])
    reports.set_report_rules(mode, ACTOR, confirmed_by="organizer")
    queue = create_queue(
        mode, ACTOR, "Evenings", maps=["Ana's garden", "Nuke"], map_by="vote", ready_seconds=0
    )
    join(queue, "Gus", "Hana")
    choose_map(queue.lobbies.get(), ACTOR, "Nuke", named["Gus"])
    cancel_lobby(queue.lobbies.get(), ACTOR)
    suspend(named["Fay"], ACTOR, timezone.now() + timedelta(days=1), "Was rude to <@123456789012345678>")
    update_rating_settings(mode, ACTOR, provisional_games=3)
    set_tiers(mode, ACTOR, [("Low", None), ("High", 1500)])
    night = begin(mode, everyone[:5], equal=True)
    record_result(reshuffle(night, ACTOR), ACTOR, scores=[3, 1])
    night.best_player_votes.create(voter=named["Ana"], choice=named["Bo"])
    set_courts(night, ACTOR, courts=["Ana's court"], rounds=2)
    win(start(mode, ["Ana", "Bo", "Cy"], "Ana's cup"), "Cy")
    mode.table_rules.create(win_points=2, tie_breaks=["difference"])
    start_draft(mode, ACTOR, everyone[:6])
    lobby = create_lobby(mode, ACTOR, ["Ana", "Bo"])
    reports.report(lobby, ACTOR, named["Ana"], ranks=[1, 2])
    reports.dispute(lobby, ACTOR, named["Bo"], "Ana is fibbing")
    order_round(side, ACTOR, find_players(side.league, everyone), team_size=2, seed=1)
    settle()
    publish_round(league.rounds.get(), ACTOR)
    planned = plan(mode, days=3, weekly=True, capacity=2, place="Ana's garden", note="Ana has the ball")
    sign_up(planned, ACTOR, [named["Ana"], named["Bo"]])
    bring_guest(planned, ACTOR, named["Ana"], "Xan")
    settle()
