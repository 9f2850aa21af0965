from league.models import League
from league.services.deletion import delete_league


def remove_demo_leagues() -> None:
    for league in League.objects.filter(is_demo=True):
        delete_league(league)
