from django.shortcuts import render
from django.urls import path

from curation.pairs.access import Ability, pair_view

page = pair_view(Ability.READ)(lambda request, pair, **_: render(request, "pair.html"))
app_name = "lookup"
urlpatterns = [
    path("pairs/<slug:slug>/dictionary/", page, name="index"),
    path("pairs/<slug:slug>/dictionary/<int:pk>/", page, name="entry"),
]
