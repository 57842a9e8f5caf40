from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from curation.accounts.models import User
from curation.dictionary.selectors import known_translations
from curation.experiments.jobs import run_experiment
from curation.experiments.models import Experiment
from curation.experiments.selectors import running_experiment
from curation.pairs.access import Ability, Access
from curation.pairs.services import lock_pair
from inference.errors import InputError
from inference.evaluation import Split
from inference.experiments import Plan, sweep_engines
from inference.lexicon.paper.presets import PRESETS

FEWEST_HEADWORDS = 50


def start_experiment(
    access: Access,
    *,
    by: User,
    engines: Sequence[str],
    sweep: str = "",
    split: str = Split.HEADWORD,
    folds: int = 5,
    tested: int | None = None,
) -> Experiment:
    pair = access.pair
    plan = Plan(list(dict.fromkeys([*engines, *sweep_engines(sweep)])), Split(split), folds, tested)
    if not plan.engines:
        raise InputError(_("Choose at least one engine."))
    is_long = any(PRESETS[name].is_full_size for name in plan.engines if name in PRESETS)
    if is_long and Ability.MANAGE not in access.abilities:
        raise InputError(_("Full-size models keep the server busy for hours, so only an administrator can start them."))
    if known_translations(pair).values("source").distinct().count() < FEWEST_HEADWORDS:
        raise InputError(_("An experiment needs at least %(count)s translated words.") % {"count": FEWEST_HEADWORDS})
    with transaction.atomic():
        lock_pair(pair)
        if running_experiment(pair):
            raise InputError(_("An experiment is running already. Wait for it, or stop it."))
        experiment = Experiment.objects.create(
            pair=pair, engines=plan.engines, split=split, folds=folds, tested=tested or folds, created_by=by
        )
        experiment.job = run_experiment.start(pair, by=by, experiment_id=experiment.pk)
        experiment.save(update_fields=["job"])
    return experiment


def delete_experiment(access: Access, experiment: Experiment, *, by: User) -> None:
    """If it is running, this stops it."""
    if not access.may_change(by, experiment):
        raise PermissionDenied
    experiment.delete()
