"""Small forms. They only read what was typed: the rules are in the services."""

from typing import Any, ClassVar

from django import forms
from django.db.models import Model
from django.forms.renderers import TemplatesSetting
from django.utils.html import format_html

from league.models import Player


class FormRenderer(TemplatesSetting):
    field_template_name = "parts/field.html"


def explained(title: str, summary: str) -> str:
    """The label of a radio button, with a line of help."""
    return format_html('<span>{}<span class="help">{}</span></span>', title, summary)


class FieldsOfModel(forms.Form):
    """Takes its fields from a model, but leaves the instance for a service to check and change."""

    # The arguments of `fields_for_model`, as in a model form.
    Meta: ClassVar[type]

    def __init__(
        self, data: Any = None, *, instance: Model | None = None, initial: Any = None, **kwargs: Any
    ) -> None:
        options = {name: value for name, value in vars(self.Meta).items() if not name.startswith("_")}
        stored = forms.model_to_dict(instance, options["fields"]) if instance else {}
        super().__init__(data, initial=stored | (initial or {}), **kwargs)
        self.instance: Any = instance
        self.fields = forms.fields_for_model(**options) | self.fields

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class PlayerForm(FieldsOfModel):
    class Meta:
        model = Player
        fields = ["name", "first_guess", "is_guest", "discord_id", "steam_id"]


class KeyForm(forms.Form):
    name = forms.CharField(
        max_length=80, help_text="What the activity log will call it, such as “Discord bot”."
    )
    can_write = forms.BooleanField(required=False, label="May record games and make teams")
