from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """At most 18 digits, which every database's integers can hold."""

    regex = "[1-9][0-9]{0,17}"


register_converter(IdConverter, "id")
