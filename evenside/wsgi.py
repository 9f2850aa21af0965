from django.conf import settings
from django.core.wsgi import get_wsgi_application

from evenside.cli import prepare_environment

prepare_environment()
application = get_wsgi_application()

if not settings.REDIS_URL:
    from league.work.threads import ThreadRunner

    ThreadRunner().start()
