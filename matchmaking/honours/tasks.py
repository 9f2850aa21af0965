from league.work.chores import chore
from matchmaking.honours import crowning, polls


@chore("honours.crown", lane="prompt", due=crowning.seasons_due)
def crown(season_id: int) -> None:
    crowning.crown(season_id)


@chore("honours.count_votes", lane="prompt", due=polls.modes_due)
def count_votes(mode_id: int) -> None:
    polls.count_closed_votes(mode_id)
