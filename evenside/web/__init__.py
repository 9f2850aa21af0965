from django.urls import register_converter

from evenside.web.converters import IdConverter

register_converter(IdConverter, "id")
