from evenside.api.queues import queues, ready_checks, reports

ROUTES = [*queues.ROUTES, *ready_checks.ROUTES, *reports.ROUTES]
