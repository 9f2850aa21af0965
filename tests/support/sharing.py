"""Rows that take long to make, and that several tests use."""

from contextlib import contextmanager

from django.db import transaction


@contextmanager
def shared_rows(django_db_blocker):
    """For a fixture of a class or module. Each test's own transaction lies inside this one.

    So none of those tests can use `transactional_db` or a browser.
    """
    with django_db_blocker.unblock(), transaction.atomic():
        yield
        transaction.set_rollback(True)
