from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from curation.imports import limits
from curation.imports.mapping import SIDES, on_other_side
from curation.imports.models import Upload
from curation.imports.reading import Choices
from curation.imports.records import Credit
from inference.text import MAX_WORD_LENGTH

TABLES = ("csv", "xlsx", "jsonl")
_DETAILS = {
    "source_part_of_speech": _("Part of speech (%(source)s)"),
    "target_part_of_speech": _("Part of speech (%(target)s)"),
    "source_sense_note": _("Sense note (%(source)s)"),
    "target_sense_note": _("Sense note (%(target)s)"),
    "source_examples": _("Example (%(source)s)"),
    "source_example_translations": _("Translation of the %(source)s example"),
    "target_examples": _("Example (%(target)s)"),
    "target_example_translations": _("Translation of the %(target)s example"),
    "dialects": _("Dialect"),
    "labels": _("Usage label"),
}


class UploadForm(forms.Form):
    file = forms.FileField(label=_("Dictionary file"), allow_empty_file=True)


class PreviewForm(forms.Form):
    """How the file is read, and the terms on which it comes in."""

    licence = forms.CharField(
        label=_("Licence"),
        max_length=MAX_WORD_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "licences"}),
        help_text=_("Leave it empty if you do not know. Releases then leave these pairs out by default."),
    )
    credit = forms.CharField(
        label=_("Credit"),
        max_length=limits.MAX_TEXT_LENGTH,
        required=False,
        help_text=_("Who made this dictionary. It is shown beside its words, and in every export."),
    )
    model_written = forms.BooleanField(label=_("A model wrote these pairs, not a person"), required=False)

    def __init__(self, data: Any = None, files: Any = None, *, upload: Upload, **kwargs: Any) -> None:
        self.upload, self.preview = upload, upload.finished_preview
        initial = {name: getattr(upload, name) for name in Credit._fields}
        initial |= {name: self.preview[name] for name in ("header", "split", "part")}
        super().__init__(data, files, initial=initial | self.preview["roles"], **kwargs)
        self.main: list[str] = []
        self.details: list[str] = []
        if len(self.preview["parts"]) > 1:
            label = _("Sheet") if self.preview["format"] == "xlsx" else _("File in the zip")
            self._add(
                self.main, "part", forms.ChoiceField(label=label, choices=[(p, p) for p in self.preview["parts"]])
            )
        if self.preview["columns"]:
            self._add_columns()

    def _add(self, group: list[str], name: str, field: forms.Field) -> None:
        self.fields[name] = field
        group.append(name)

    def _add_columns(self) -> None:
        columns = [(column["id"], f"{column['name']} ({column['sample']})") for column in self.preview["columns"]]
        names = {side: getattr(self.upload.pair, side).name for side in SIDES}
        for side in SIDES:
            label = gettext("%(language)s words are in") % {"language": names[side]}
            self._add(self.main, side, forms.ChoiceField(label=label, choices=columns))
        if self.preview["format"] in TABLES and len(columns) > 2:
            optional = [("", gettext("No column")), *columns]
            for role, wording in _DETAILS.items():
                self._add(
                    self.details, role, forms.ChoiceField(label=wording % names, choices=optional, required=False)
                )
        if self.preview["format"] in ("csv", "xlsx"):
            self.fields["header"] = forms.BooleanField(label=_("The table starts with a header"), required=False)
        label = gettext("Read “a, b” and “a/b” as two words, and “a (b)” as a word with a note")
        self.fields["split"] = forms.BooleanField(label=label, required=False)

    @property
    def groups(self) -> dict[str, list[forms.BoundField]]:
        names = {"main": self.main, "details": self.details, "switches": ["header", "split"], "terms": Credit._fields}
        return {group: [self[name] for name in some if name in self.fields] for group, some in names.items()}

    @property
    def reading_changed(self) -> bool:
        return bool(set(self.changed_data) - set(Credit._fields))

    def terms(self) -> Credit:
        return Credit(*(self.cleaned_data[name] for name in Credit._fields))

    def choices(self, *, swap: bool) -> Choices:
        data = self.cleaned_data
        if "part" in self.changed_data:
            return Choices(part=data["part"])
        fields = {role: data[role] for role in (*SIDES, *self.details) if role in data}
        # Choosing one side's column for the other can only mean that the two change places.
        if fields and (swap or fields["source"] == fields["target"]):
            was = fields if swap else self.preview["roles"]
            fields = {on_other_side(role): was.get(role, "") for role in fields}
        before = Choices(**self.upload.choices)
        header = data["header"] if "header" in self.changed_data else before.header
        return replace(before, fields=fields, header=header, split=data.get("split"), part=self.preview["part"])
