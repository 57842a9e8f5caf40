"""What a file says about itself: its languages, its terms, and whom it owes."""

from dataclasses import dataclass
from datetime import date

from django.conf import settings
from django.db.models import Exists, Max, Min, OuterRef, QuerySet
from django.db.models.functions import Right
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from curation.dictionary.models import Origin, Side
from curation.exports.selection import Selection
from curation.imports.models import Import
from curation.imports.records import Credit
from curation.pairs.languages import Language
from curation.pairs.models import DEMO_NOTICE, Pair
from inference.text import clean

# FieldWorks knows an entry by the GUID that ends its id, and rewrites the rest when the word is respelt.
GUID_LENGTH = 36


@dataclass(frozen=True)
class Tongue:
    """One of the two languages, with its name fixed in the language of the file."""

    code: str
    tag: str
    name: str
    alphabet: str


@dataclass(frozen=True)
class About:
    title: str
    head: Tongue
    gloss: Tongue
    url: str
    made_on: date
    licence: str
    author: str
    description: str
    contributors: tuple[str, ...]
    imports: tuple[Credit, ...]
    warnings: tuple[str, ...]
    # The ends of imported ids that respelling has left on several spellings, each with the one that keeps it.
    shared_ids: dict[str, str]

    @property
    def terms(self) -> str:
        return _("Licence: %(licence)s. Imported pairs keep the licence of their source.") % {"licence": self.licence}

    @property
    def thanks(self) -> str:
        names = ", ".join(self.contributors)
        return _("Contributors who agreed to be named: %(names)s.") % {"names": names} if names else ""

    @property
    def paragraphs(self) -> list[str]:
        sources = [_("Source: %(source)s") % {"source": describe_credit(credit)} for credit in self.imports]
        made = f"{self.author}, {self.made_on}. {self.url}"
        return list(filter(None, [*self.warnings, self.description, made, self.terms, *sources, self.thanks]))


def describe(pair: Pair, selection: Selection, *, with_ids: bool = False) -> About:
    tongues = {
        str(Side.SOURCE): _tongue(pair.source, pair.source_alphabet),
        str(Side.TARGET): _tongue(pair.target, pair.target_alphabet),
    }
    head, gloss = tongues[selection.headword], tongues[selection.gloss]
    batches = imports_in_use(pair).exclude(pk__in=selection.without_imports)
    imports = tuple(dict.fromkeys(credit_of(batch, pair) for batch in batches))
    named = pair.memberships.filter(credit_by_name=True, is_active=True, user__isnull=False)
    warnings = []
    if pair.is_demo or any(credit.model_written for credit in imports):
        warnings.append(str(DEMO_NOTICE) if pair.is_demo else _("Some pairs are model-written and unchecked."))
    if selection.with_restricted:
        warnings.append(_("This file includes restricted words. Do not pass it on."))
    return About(
        title=_("%(head)s–%(gloss)s dictionary") % {"head": head.name, "gloss": gloss.name},
        head=head,
        gloss=gloss,
        url=settings.PUBLIC_URL + reverse("lookup:index", args=[pair.slug]),
        made_on=timezone.localdate(),
        licence=pair.licence,
        author=community_of(pair),
        description=clean(pair.description),
        contributors=tuple(sorted((clean(str(member)) for member in named.select_related("user")), key=str.casefold)),
        imports=imports,
        warnings=tuple(warnings),
        shared_ids=_shared_ids(pair, selection.headword) if with_ids else {},
    )


def imports_in_use(pair: Pair) -> QuerySet[Import]:
    return pair.imports.filter(Exists(Origin.objects.filter(batch=OuterRef("pk")))).order_by("id")


def community_of(pair: Pair) -> str:
    return _("Contributors to the %(language)s dictionary") % {"language": clean(pair.target.name)}


def credit_of(batch: Import, pair: Pair) -> Credit:
    return Credit(clean(batch.licence), clean(batch.credit or batch.name), batch.model_written or pair.is_demo)


def describe_credit(credit: Credit) -> str:
    terms = [credit.licence or _("licence unknown")]
    if credit.model_written:
        terms.append(_("model-written and unchecked"))
    return f"{credit.credit} ({'; '.join(terms)})"


def _tongue(language: Language, alphabet: str) -> Tongue:
    return Tongue(language.code, language.tag, clean(language.name), alphabet)


def _shared_ids(pair: Pair, side: str) -> dict[str, str]:
    ids = pair.words.filter(side=side).exclude(external_id="").values(end=Right("external_id", GUID_LENGTH))
    shared = ids.annotate(first=Min("spelling")).exclude(first=Max("spelling"))
    return dict(shared.values_list("end", "first"))
