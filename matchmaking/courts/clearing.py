"""What becomes of the games that are on a night's courts as it ends."""

from league.actors import Actor
from matchmaking.lobbies.ending import cancel_unplayed
from matchmaking.models import Lobby, Night, Turn


def clear_courts(night: Night, actor: Actor) -> None:
    """A cup's games wait for another day. Call it while `writing`.

    A court that fills itself always has one game too many, which its players can still report. A round's
    were started on purpose, and stay open, but keep nobody from the next night.
    """
    unplayed = Lobby.objects.filter(turn__night=night).exclude(court="").unplayed()
    of_cups = list(unplayed.exclude(tie=None).values_list("turn", flat=True))
    Lobby.objects.filter(turn__in=of_cups).update(court="", number=None, total=None, is_set_aside=False)
    Turn.objects.filter(pk__in=of_cups).update(night=None, number=1)
    if night.is_live:
        offered = unplayed.filter(turn__is_court_round=False, is_set_aside=False)
        cancel_unplayed(offered, actor, Lobby.Cancelled.ABANDONED)
    unplayed.update(is_set_aside=True)
