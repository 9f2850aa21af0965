from evenside.presence import duties
from evenside.webhooks import outbox
from league.work.chores import chore

chore(outbox.CHORE, lane="sending", due=outbox.due_webhooks)(outbox.announce)
chore(duties.CHORE, lane="sending", due=duties.due_duties)(duties.do_duty)
