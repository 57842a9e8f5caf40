from django.urls import path

from curation.texts import views

app_name = "texts"
urlpatterns = [
    path("pairs/<slug:slug>/texts/", views.index, name="index"),
    path("pairs/<slug:slug>/texts/<int:pk>/", views.corpus, name="corpus"),
    path("pairs/<slug:slug>/texts/<int:pk>/file/", views.download, name="download"),
    path("pairs/<slug:slug>/texts/<int:pk>/check/", views.check, name="check"),
    path("pairs/<slug:slug>/texts/<int:pk>/suspects/", views.suspects, name="suspects"),
    path("pairs/<slug:slug>/texts/<int:pk>/remove/", views.remove, name="remove"),
]
