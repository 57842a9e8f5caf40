from rest_framework import serializers

from curation.dictionary.models import Origin, Side, Status
from curation.exports.formats import FORMATS
from curation.exports.models import PreparedExport, Release
from curation.exports.releases.citation import bibtex, citation
from curation.exports.releases.services import MAX_AUTHOR_LENGTH, MAX_NOTES_LENGTH
from curation.jobs.api import JobSerializer

MAX_CHOICES = 100


def _several(child: serializers.Field, help_text: str) -> serializers.ListField:
    return serializers.ListField(child=child, required=False, max_length=MAX_CHOICES, help_text=help_text)


class ExportSerializer(serializers.Serializer):
    format = serializers.ChoiceField(list(FORMATS))
    headword = serializers.ChoiceField(
        Side.choices, required=False, help_text="By default the source in tables, and the target in dictionary formats."
    )
    status = _several(serializers.ChoiceField(Status.choices), "By default accepted and imported.")
    dialect = _several(serializers.CharField(), "Names. Pairs that hold for every dialect are always included.")
    origin = _several(serializers.ChoiceField(Origin.Kind.choices), "Pairs with at least one of these origins.")
    since = serializers.DateField(required=False, help_text="Accepted, or else added, on this day or later.")
    until = serializers.DateField(required=False, help_text="Accepted, or else added, on this day or earlier.")
    restricted = serializers.BooleanField(default=False, help_text="Include restricted words. For moderators only.")


class PreparedExportSerializer(serializers.ModelSerializer):
    job = JobSerializer(allow_null=True)
    ready = serializers.BooleanField(source="is_ready")

    class Meta:
        model = PreparedExport
        fields = ["id", "format", "filename", "ready", "job", "created_at"]


class NewReleaseSerializer(serializers.Serializer):
    author = serializers.CharField(
        default="", allow_blank=True, max_length=MAX_AUTHOR_LENGTH, help_text="Names, with semicolons between them."
    )
    notes = serializers.CharField(default="", allow_blank=True, max_length=MAX_NOTES_LENGTH)
    include_unlicensed = serializers.BooleanField(
        default=False, help_text="Keep pairs whose only origin is an import with an unknown or incompatible licence."
    )


class ReleaseSerializer(serializers.ModelSerializer):
    citation = serializers.SerializerMethodField()
    bibtex = serializers.SerializerMethodField()
    withdrawn = serializers.BooleanField(source="is_withdrawn")

    class Meta:
        model = Release
        fields = [
            *("number", "title", "author", "notes", "licence", "released_on", "url", "size", "sha256"),
            *("citation", "bibtex", "sheet", "withdrawn"),
        ]

    def get_citation(self, release: Release) -> str:
        return citation(release)

    def get_bibtex(self, release: Release) -> str:
        return bibtex(release)


class WithdrawalSerializer(serializers.Serializer):
    withdrawn = serializers.BooleanField()
