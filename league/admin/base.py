"""What every admin page shares: it shows an organizer's own leagues, and writes through the services."""

from collections.abc import Callable
from typing import Any, ClassVar
from urllib.parse import urlencode

from django import forms
from django.contrib import admin, messages
from django.db import models, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse

from league.actors import Actor
from league.errors import Refusal
from league.models import League, Mode, Role, User
from league.queries.leagues import is_organizer, leagues_of
from league.results import BadResult, Words


def actor_of(request: HttpRequest) -> Actor:
    assert isinstance(request.user, User)
    return Actor.of(request.user)


def own_leagues(request: HttpRequest) -> models.QuerySet[League]:
    return leagues_of(request.user, Role.ORGANIZER)


def rehearse(write: Callable[[], object], words: Words | None = None) -> None:
    """Run a service and take it back, so that a form shows the service's own refusals."""
    try:
        with transaction.atomic():
            write()
            transaction.set_rollback(True)
    except Refusal as refusal:
        message = refusal.worded(words) if words and isinstance(refusal, BadResult) else refusal.message
        raise forms.ValidationError(message) from refusal


class OwnLeaguesFilter(admin.RelatedFieldListFilter):
    def field_choices(self, field: Any, request: HttpRequest, model_admin: Any) -> list[Any]:
        if field.related_model is League:
            return [(league.pk, league.name) for league in own_leagues(request)]
        return [(mode.pk, ModeField.label_from_instance(mode)) for mode in own_modes(request)]


def own_modes(request: HttpRequest) -> models.QuerySet[Mode]:
    return (
        Mode.objects.filter(league__in=own_leagues(request)).select_related("league").order_by("league", "id")
    )


class ModeField(forms.ModelChoiceField[Mode]):
    @staticmethod
    def label_from_instance(obj: Any) -> str:
        return f"{obj.league}: {obj.name}"


class LeagueScopedAdmin(admin.ModelAdmin[Any]):
    """Read-only unless a subclass says otherwise."""

    league_path: ClassVar[str] = "league"
    show_facets = admin.ShowFacets.NEVER
    show_full_result_count = False
    list_per_page = 50

    def get_queryset(self, request: HttpRequest) -> models.QuerySet[Any]:
        rows = super().get_queryset(request)
        return (
            rows
            if request.user.is_superuser
            else rows.filter(**{f"{self.league_path}__in": own_leagues(request)})
        )

    def formfield_for_foreignkey(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.related_model is League:
            kwargs["queryset"] = own_leagues(request)
        if db_field.related_model is Mode:
            kwargs |= {"queryset": own_modes(request), "form_class": ModeField}
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        # The admin asks dozens of times for one page.
        if not hasattr(request, "is_organizer"):
            request.is_organizer = is_organizer(request.user)  # type: ignore[attr-defined]
        return request.is_organizer  # type: ignore[attr-defined]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class WritableAdmin(LeagueScopedAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_view_permission(request)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            # Only when someone else's change came between the rehearsal and the write.
            self.message_user(request, refusal.message, messages.ERROR)
            return HttpResponseRedirect(request.get_full_path())

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        query = urlencode({"subject_id": object_id, "action__startswith": f"{self.opts.model_name}."})
        return HttpResponseRedirect(f"{reverse('admin:league_event_changelist')}?{query}")

    def log_addition(self, *args: Any, **kwargs: Any) -> Any:
        """The league's own activity log has it."""

    log_change = log_deletions = log_addition


class ServiceAdmin(WritableAdmin):
    """For a model with one service that creates it, one that changes it, and perhaps one that deletes it."""

    create: Callable[..., models.Model]
    update: Callable[..., models.Model]
    delete: Callable[[Any, Actor], None]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return hasattr(self, "delete") and self.has_view_permission(request)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        self.delete(obj, actor_of(request))

    def delete_queryset(self, request: HttpRequest, queryset: models.QuerySet[Any]) -> None:
        for each in queryset:
            self.delete_model(request, each)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["league"] if obj and self.league_path == "league" else []

    def get_form(self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any) -> Any:
        write, chosen = self._write, super().get_form(request, obj, change, **kwargs).base_fields

        class RehearsedForm(forms.ModelForm[Any]):
            def __init__(self, *args: Any, **kwargs: Any) -> None:
                super().__init__(*args, **kwargs)
                self.fields = chosen
                self.initial.update(forms.model_to_dict(obj, chosen) if obj else {})

            def clean(self) -> None:
                if not self.errors:
                    rehearse(lambda: write(request, self))

        # Django is to validate none of the model: the rehearsal does, knowing what else the service changes.
        return forms.modelform_factory(self.model, RehearsedForm, fields=[], exclude=list(chosen))

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.pk = self._write(request, form).pk
        obj.refresh_from_db()

    def _write(self, request: HttpRequest, form: Any) -> models.Model:
        if form.instance.pk is None:
            return self.create(actor=actor_of(request), **form.cleaned_data)
        changes = {name: form.cleaned_data[name] for name in form.changed_data}
        return self.update(self.model.objects.get(pk=form.instance.pk), actor_of(request), **changes)
