"""What a game server asks for, with no login: a lobby's match file, and a place for its events."""

import json

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from evenside.hosting.addresses import site_url
from evenside.presenters.errors import error_body, problem
from evenside.transfer.game_servers import receive_for_lobby
from evenside.transfer.match_files import FILE, RESULTS, lobby_of, match_file
from league.errors import Refusal


@never_cache
@require_safe
def file(request: HttpRequest, token: str) -> HttpResponse:
    lobby = lobby_of(token, FILE)
    if not (lobby and (match := match_file(lobby, site_url(request)))):
        raise Http404
    return JsonResponse(match)


@csrf_exempt
@require_POST
def events(request: HttpRequest) -> HttpResponse:
    lobby = lobby_of(request.headers.get("Authorization", "").removeprefix("Bearer "), RESULTS)
    if lobby is None:
        return JsonResponse(error_body(problem("bad_key", "This is no match's key.")), status=401)
    try:
        return JsonResponse({"status": receive_for_lobby(lobby, json.loads(request.body)).status})
    except (ValueError, RecursionError):
        return JsonResponse(error_body(problem("parse_error", "The body is not JSON.")), status=400)
    except Refusal as refusal:
        return JsonResponse(error_body(problem(refusal.code, refusal.message)), status=400)
