app_name = "wordlists"
urlpatterns: list = []
