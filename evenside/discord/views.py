import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from evenside.discord.calls import PING, read_call
from evenside.discord.interactions import respond
from evenside.discord.signatures import is_genuine
from evenside.hosting.addresses import site_url
from evenside.presenters.errors import error_body, problem


@csrf_exempt
@require_POST
def interactions(request: HttpRequest) -> HttpResponse:
    signature, timestamp = (
        request.headers.get(f"X-Signature-{part}", "") for part in ("Ed25519", "Timestamp")
    )
    if not is_genuine(settings.DISCORD_PUBLIC_KEY, signature, timestamp, request.body):
        return _refuse(401, "bad_signature", "The signature is wrong or too old.")
    try:
        payload = json.loads(request.body)
    except (ValueError, RecursionError):
        payload = None
    if isinstance(payload, dict) and payload.get("type") == PING:
        return JsonResponse({"type": PING})
    call = read_call(payload, site_url(request))
    if call is None:
        return _refuse(400, "bad_interaction", "This is not a command or a button's press.")
    return JsonResponse(respond(call))


def _refuse(status: int, code: str, message: str) -> HttpResponse:
    return JsonResponse(error_body(problem(code, message)), status=status)
