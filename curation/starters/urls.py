app_name = "starters"
urlpatterns: list = []
