from django.urls import path

from curation.lookup import views

app_name = "lookup"
urlpatterns = [
    path("pairs/<slug:slug>/dictionary/", views.dictionary, name="index"),
    path("pairs/<slug:slug>/dictionary/<int:pk>/", views.entry, name="entry"),
    path("pairs/<slug:slug>/dictionary/guess/", views.guess, name="guess"),
    path("pairs/<slug:slug>/dictionary/ask/", views.ask, name="ask"),
]
