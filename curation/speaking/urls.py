from django.urls import path

from curation.speaking import installation
from curation.speaking.views import check, mine, recordings, workshop

app_name = "speaking"
urlpatterns = [
    path("pairs/<slug:slug>/check/", check.check, name="check"),
    # A service worker looks after the folder that it is served from.
    path("pairs/<slug:slug>/check/worker.js", installation.service_worker, name="worker"),
    path("pairs/<slug:slug>/check/app.webmanifest", installation.manifest, name="manifest"),
    path("pairs/<slug:slug>/my-words/", mine.mine, name="mine"),
    path("pairs/<slug:slug>/my-words/download/", mine.download, name="download"),
    path("pairs/<slug:slug>/recordings/<int:pk>/", recordings.play, name="recording"),
    path("pairs/<slug:slug>/recordings/<int:pk>/delete/", recordings.delete, name="delete_recording"),
    path("pairs/<slug:slug>/workshop/", workshop.workshop, name="workshop"),
    path("pairs/<slug:slug>/workshop/<int:pk>/consent/", workshop.renew_consent, name="renew_consent"),
    path("pairs/<slug:slug>/workshop/<int:pk>/remove/", workshop.remove_guest, name="remove_guest"),
]
