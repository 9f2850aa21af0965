from league.work.chores import chore
from matchmaking.honours import crowning


@chore("honours.crown", lane="slow", due=crowning.seasons_due)
def crown(season_id: int) -> None:
    crowning.crown(season_id)
