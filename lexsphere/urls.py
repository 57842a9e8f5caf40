from csp.decorators import csp_update
from django.urls import include, path
from django.views.i18n import set_language
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from curation.core.access import Audience, site_view
from curation.pairs.views.pairs import home

APPS = [
    "accounts",
    "pairs",
    "jobs",
    "imports",
    "wordlists",
    "starters",
    "rules",
    "texts",
    "training",
    "experiments",
    "review",
    "speaking",
    "moderation",
    "lookup",
    "reports",
    "exports",
    "translating",
    "rating",
    "aligning",
    "classifying",
    "grammar",
]
open_to_all = site_view(Audience.ANYONE)
# Swagger UI styles its elements inline.
api_docs = csp_update({"style-src": ["'self'", "'unsafe-inline'"]})(
    SpectacularSwaggerSplitView.as_view(url_name="openapi", template_name="core/api_docs.html")
)

urlpatterns = [
    path("", home, name="home"),
    path("", include("curation.operations.urls")),
    path("language/", open_to_all(set_language), name="set_language"),
    path("api/", open_to_all(api_docs), name="api_docs"),
    path("api/openapi/", open_to_all(SpectacularAPIView.as_view()), name="openapi"),
    *(path("", include(f"curation.{app}.urls")) for app in APPS),
    *(path("api/v1/", include(f"curation.{app}.api")) for app in APPS),
]
