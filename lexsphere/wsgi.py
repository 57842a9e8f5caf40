from django.core.wsgi import get_wsgi_application

import lexsphere.celery  # noqa: F401  (jobs are sent through this app)

application = get_wsgi_application()
