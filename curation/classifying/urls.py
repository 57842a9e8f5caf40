from django.urls import path

from curation.classifying import views

app_name = "classifying"
urlpatterns = [
    path("pairs/<slug:slug>/identify/", views.identify, name="index"),
    path("pairs/<slug:slug>/identify/results/<int:pk>/", views.labelling, name="labelling"),
    path("pairs/<slug:slug>/identify/results/<int:pk>/file/", views.download, name="download"),
    path("pairs/<slug:slug>/identify/classifiers/", views.classifiers, name="classifiers"),
    path("pairs/<slug:slug>/identify/classifiers/<int:pk>/", views.classifier, name="classifier"),
    path("pairs/<slug:slug>/identify/classifiers/<int:pk>/delete/", views.delete, name="delete"),
]
