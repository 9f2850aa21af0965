from league.models import Job
from matchmaking.models import Round

COMPARING = "round_comparison"


def comparison_of(round: Round) -> Job | None:
    """The latest that was asked for, done or not."""
    return Job.objects.filter(league=round.league_id, kind=COMPARING, params__round=round.pk).last()
