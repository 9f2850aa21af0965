from league.work.chores import chore
from ratings.services import catch_up as service


@chore("ratings.catch_up", lane="ratings", due=service.leagues_behind)
def catch_up(league_id: int) -> None:
    service.catch_up(league_id)
