from django.shortcuts import render
from django.urls import path

from curation.pairs.access import Ability, pair_view

app_name = "grammar"
urlpatterns = [
    path(
        "pairs/<slug:slug>/grammar/",
        pair_view(Ability.MODERATE)(lambda request, *a, **k: render(request, "pair.html")),
        name="index",
    ),
]
