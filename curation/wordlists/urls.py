from django.urls import path

from curation.wordlists import views

app_name = "wordlists"
urlpatterns = [
    path("pairs/<slug:slug>/words/", views.index, name="index"),
    path("pairs/<slug:slug>/words/preview/<int:pk>/", views.preview, name="preview"),
    path("pairs/<slug:slug>/words/remove/", views.remove, name="remove"),
]
