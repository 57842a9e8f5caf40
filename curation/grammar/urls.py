from django.urls import path

from curation.grammar import views

app_name = "grammar"
urlpatterns = [
    path("pairs/<slug:slug>/grammar/", views.index, name="index"),
    path("pairs/<slug:slug>/grammar/reset/", views.reset, name="reset"),
]
