from django.urls import path

from curation.translating import views

app_name = "translating"
urlpatterns = [
    path("pairs/<slug:slug>/translate/", views.index, name="index"),
    path("pairs/<slug:slug>/translate/prepare/", views.prepare, name="prepare"),
    path("pairs/<slug:slug>/translators/", views.translators, name="translators"),
    path("pairs/<slug:slug>/translators/cancel/", views.cancel, name="cancel"),
    path("pairs/<slug:slug>/translators/<int:pk>/remove/", views.remove, name="remove"),
]
