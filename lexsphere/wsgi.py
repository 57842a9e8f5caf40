import gc

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

import lexsphere.celery  # noqa: F401  (jobs are sent through this app)

application = get_wsgi_application()
# Loads every view, which would otherwise hold up each process's first requests for seconds.
reverse("home")
# Or each full collection walks all that was imported, and stops every thread for a tenth of a second.
gc.freeze()
