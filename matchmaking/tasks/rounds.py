from league.work.jobs import job_handler
from matchmaking.queries.rounds.comparisons import COMPARING
from matchmaking.services.rounds.drawing import compare_methods, draw_draft
from matchmaking.services.rounds.ordering import MAKING

job_handler(MAKING)(draw_draft)
job_handler(COMPARING)(compare_methods)
