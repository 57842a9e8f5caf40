from django.forms.renderers import TemplatesSetting

# Phones would otherwise "correct" a regional word into the national language.
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false", "dir": "auto"}


class Renderer(TemplatesSetting):
    form_template_name = "core/form.html"
    field_template_name = "core/field.html"
