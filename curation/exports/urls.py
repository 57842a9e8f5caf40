from django.urls import path

from curation.exports import views

app_name = "exports"
urlpatterns = [
    path("pairs/<slug:slug>/export/", views.index, name="index"),
    path("pairs/<slug:slug>/export/count/", views.count, name="count"),
    path("pairs/<slug:slug>/export/votes/", views.votes, name="votes"),
    path("pairs/<slug:slug>/export/files/<int:pk>/", views.prepared_file, name="prepared_file"),
    path("pairs/<slug:slug>/releases/", views.releases, name="releases"),
    path("pairs/<slug:slug>/releases/<int:number>/", views.release, name="release"),
    path("pairs/<slug:slug>/releases/<int:number>/file/", views.release_file, name="release_file"),
    path("pairs/<slug:slug>/releases/<int:number>/withdraw/", views.withdraw, name="withdraw"),
]
