from evenside.discord import interactions
from evenside.webhooks import outbox
from league.work.chores import chore


@chore(interactions.CHORE, lane="quick", due=interactions.due_answers)
def answer(interaction_id: int) -> None:
    interactions.answer_later(interaction_id)


@chore(outbox.CHORE, lane="quick", due=outbox.due_webhooks)
def announce(webhook_id: int) -> None:
    outbox.announce(webhook_id)
