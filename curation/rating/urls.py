from django.urls import path

from curation.rating.views import cards, results, sending

app_name = "rating"
urlpatterns = [
    path("pairs/<slug:slug>/rate/", cards.index, name="index"),
    path("pairs/<slug:slug>/translate/send/", sending.send, name="send"),
    path("pairs/<slug:slug>/translate/ask/", sending.ask, name="ask"),
    path("pairs/<slug:slug>/sentence-report/", results.report, name="report"),
    path("pairs/<slug:slug>/sentence-report/ratings.csv", results.ratings, name="ratings"),
    path("pairs/<slug:slug>/sentence-report/queue/", results.queue, name="queue"),
    path("pairs/<slug:slug>/sentence-report/queue/<int:pk>/", results.withdraw, name="withdraw"),
    path("pairs/<slug:slug>/sentence-report/queue/corrections/<int:pk>/", results.decide, name="decide"),
]
