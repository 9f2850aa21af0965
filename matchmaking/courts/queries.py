from league.errors import Conflict
from league.models import Mode
from matchmaking.models import CourtPlan, Lobby, Night
from matchmaking.models.lobbies import LobbyQuerySet


def plan_of(night: Night) -> CourtPlan:
    if plan := CourtPlan.objects.filter(night=night).first():
        return plan
    raise Conflict("This night has no courts yet.", code="no_courts")


def last_plan(mode: Mode) -> CourtPlan | None:
    """A club has the same courts every week."""
    return CourtPlan.objects.filter(night__mode=mode).exclude(way=CourtPlan.Way.CUP).order_by("-pk").first()


def waiting_in_cup(plan: CourtPlan) -> LobbyQuerySet:
    """Its cup's games that have no court yet, in the order in which they get one."""
    waiting = Lobby.objects.filter(tie__cup=plan.cup_id or 0, status=Lobby.Status.OPEN, court="")
    return waiting.order_by("tie__number")
