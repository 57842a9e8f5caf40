from django.urls import path

app_name = "operations"
urlpatterns = [path("status/", lambda r: None, name="status")]
