app_name = "speaking"
urlpatterns: list = []
