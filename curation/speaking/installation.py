"""What makes the page an app on a phone: its manifest, its service worker, and the files that the worker keeps."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair

MODULES = sorted(f"speaking/{path.name}" for path in (Path(__file__).parent / "static" / "speaking").glob("*.js"))
OFFLINE_FILES = [*MODULES, "speaking/check.css", "core/site.css", "core/logo.svg"]
ICON_SIZES = (192, 512)


@cache
def files_version() -> str:
    """Changes with any of the files, and with it the worker, which is how phones learn to fetch them again."""
    return sha256(b"".join(Path(str(finders.find(name))).read_bytes() for name in OFFLINE_FILES)).hexdigest()[:12]


@pair_view(Ability.ANSWER)
@never_cache
def service_worker(request: PairRequest, pair: Pair) -> HttpResponse:
    context = {"version": files_version(), "files": [static(name) for name in OFFLINE_FILES]}
    return render(request, "speaking/worker.js", context, content_type="text/javascript; charset=utf-8")


@pair_view(Ability.ANSWER)
def manifest(request: PairRequest, pair: Pair) -> JsonResponse:
    start = reverse("speaking:check", args=[pair.slug])
    icons = [
        {
            "src": static(f"speaking/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    content = {
        "id": start,
        "name": f"LexSphere: {pair.target}",
        "short_name": pair.target.name,
        "description": _("Check words for the %(language)s dictionary.") % {"language": pair.target},
        "lang": get_language(),
        "start_url": start,
        # The whole site, so that signing in again happens inside the app.
        "scope": "/",
        "display": "standalone",
        "background_color": "#f8f6f1",
        "theme_color": "#0b3f3c",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")
