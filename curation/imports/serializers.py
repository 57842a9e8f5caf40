from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from curation.imports import limits
from curation.imports.mapping import COLUMNS
from curation.imports.models import Upload
from curation.imports.reading import Choices
from inference.text import MAX_WORD_LENGTH


class ImportColumnSerializer(serializers.Serializer):
    id = serializers.CharField()
    name = serializers.CharField()
    sample = serializers.CharField()


class ImportProblemSerializer(serializers.Serializer):
    line = serializers.IntegerField()
    reason = serializers.CharField()
    source = serializers.CharField()  # type: ignore[assignment]
    target = serializers.CharField()


class ImportPreviewSerializer(serializers.Serializer):
    format = serializers.CharField()
    entries = serializers.IntegerField(help_text="Rows of a table, or entries of a LIFT or Toolbox file.")
    senses = serializers.IntegerField()
    pairs = serializers.IntegerField(help_text="Distinct pairs: `new` and `present` together.")
    new = serializers.IntegerField()
    present = serializers.IntegerField()
    repeated = serializers.IntegerField()
    rejected = serializers.IntegerField()
    mended = serializers.IntegerField()
    columns = ImportColumnSerializer(many=True, help_text="The columns, writing systems or markers to choose from.")
    roles = serializers.DictField(child=serializers.CharField(), help_text="The column that each role is read from.")
    header = serializers.BooleanField(allow_null=True)
    split = serializers.BooleanField()
    parts = serializers.ListField(child=serializers.CharField())
    part = serializers.CharField()
    sample = serializers.ListField(child=serializers.DictField(child=serializers.CharField()))
    problems = ImportProblemSerializer(many=True, help_text="The first 50. `rejected/` has them all.")
    mends = serializers.ListField(child=serializers.DictField())
    not_kept = serializers.ListField(child=serializers.DictField())
    credits = serializers.ListField(child=serializers.DictField(), help_text="Terms that the file's own rows state.")
    dialects = serializers.ListField(child=serializers.CharField())
    labels = serializers.ListField(child=serializers.CharField())
    notices = serializers.ListField(child=serializers.CharField())
    doubt = serializers.CharField(help_text="Unless it is empty, state `roles` or `part` before confirming.")


class ImportSerializer(serializers.ModelSerializer):
    state = serializers.CharField(help_text="pending, imported or undone.")
    preview = ImportPreviewSerializer(allow_null=True, help_text="Null until a worker has read a large file.")
    is_busy = serializers.BooleanField(help_text="A worker has the file. Poll until this is false.")
    error = serializers.CharField(source="job.error", default="", help_text="Why the worker failed, if it did.")

    class Meta:
        model = Upload
        fields = [
            *("id", "name", "state", "is_busy", "job", "error", "added"),
            *("licence", "credit", "model_written", "created_at", "preview"),
        ]


class ImportTermsSerializer(serializers.Serializer):
    licence = serializers.CharField(max_length=MAX_WORD_LENGTH, default="", allow_blank=True)
    credit = serializers.CharField(max_length=limits.MAX_TEXT_LENGTH, default="", allow_blank=True)
    model_written = serializers.BooleanField(default=False)


class ImportFileSerializer(serializers.Serializer):
    file = serializers.FileField(allow_empty_file=True)
    swap = serializers.BooleanField(default=False, help_text="The file has the target first.")


class ImportChoicesSerializer(serializers.Serializer):
    roles = serializers.DictField(
        child=serializers.CharField(allow_blank=True, max_length=200),
        required=False,
        help_text="A column's id for `source` and for `target`, and for any other column of an export.",
    )
    swap = serializers.BooleanField(default=False, help_text="The file has the target first.")
    header = serializers.BooleanField(allow_null=True, default=None)
    split = serializers.BooleanField(allow_null=True, default=None, help_text="Whether `a, b` is two words.")
    part = serializers.CharField(default="", allow_blank=True, help_text="A sheet, or a LIFT file in the zip.")

    def validate_roles(self, roles: dict[str, str]) -> dict[str, str]:
        if not roles.keys() <= set(COLUMNS):
            raise serializers.ValidationError(_("The roles are: %(roles)s.") % {"roles": ", ".join(COLUMNS)})
        return roles


def choices_from(data: dict[str, Any]) -> Choices:
    return Choices(data.get("roles", {}), data["swap"], data["header"], data["split"], data["part"])
