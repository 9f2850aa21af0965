"""The site for any WSGI server."""

from django.core.wsgi import get_wsgi_application

from evenside.cli import prepare_environment

prepare_environment()
application = get_wsgi_application()

from evenside.hosting.startup import prepare_to_serve  # noqa: E402 (it needs the models)

prepare_to_serve()
