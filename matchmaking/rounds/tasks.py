from league.work.jobs import job_handler
from matchmaking.rounds.comparisons import COMPARING
from matchmaking.rounds.drawing import compare_methods, draw_draft
from matchmaking.rounds.ordering import MAKING

job_handler(MAKING, lane="prompt")(draw_draft)
job_handler(COMPARING)(compare_methods)
