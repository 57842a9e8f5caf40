from django.conf import settings
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from curation.core.access import Audience, UserRequest, site_view
from curation.dictionary.models import Status
from curation.dictionary.selectors import known_translations, status_counts
from curation.pairs.access import Ability, PairRequest, pair_view
from curation.pairs.models import Pair, Role
from curation.review.selectors import standing_votes
from curation.starters.demo import load_demo
from curation.starters.jobs import start_adding
from curation.starters.selectors import offers


@site_view(Audience.SITE_ADMINS)
@require_POST
def demo(request: UserRequest) -> HttpResponse:
    return redirect("starters:tour", load_demo(request.user).slug)


@pair_view(Ability.MANAGE)
def tour(request: PairRequest, pair: Pair) -> HttpResponse:
    if not pair.is_demo:
        raise Http404
    invitations = pair.invitations.filter(role=Role.SPEAKER, revoked=False)
    accepted = known_translations(pair).filter(status=Status.ACCEPTED).select_related("source", "target")
    context = {
        "counts": status_counts(pair),
        "job": pair.jobs.filter(queue="train").first(),
        "speakers": standing_votes(pair).values("voter").distinct().count(),
        "invitation": next((invitation for invitation in invitations if invitation.is_open), None),
        "accepted": accepted.order_by("-accepted_at")[:8],
    }
    return render(request, "starters/tour.html", context)


@site_view(Audience.SITE_ADMINS)
def catalogue(request: UserRequest) -> HttpResponse:
    if request.method == "POST":
        item = request.POST.get("item", "")
        start_adding(item, request.user)
        return redirect(f"{reverse('starters:catalogue')}#{item}")
    return render(request, "starters/catalogue.html", {"offers": offers(), "is_local": bool(settings.CATALOGUE_FOLDER)})
