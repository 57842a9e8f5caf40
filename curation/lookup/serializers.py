from rest_framework import serializers

from curation.dictionary.models import Side
from curation.lookup.browsing import PAGE_SIZE
from curation.lookup.search import DEFAULT_LIMIT
from curation.training.guesses import MAX_WORDS
from inference.text import MAX_WORD_LENGTH


def _side(help_text: str) -> serializers.RegexField:
    return serializers.RegexField(f"^({'|'.join(Side.values)})$", required=False, help_text=help_text)


class EntryExampleSerializer(serializers.Serializer):
    text = serializers.CharField()
    translation = serializers.CharField()


class EntryAudioSerializer(serializers.Serializer):
    url = serializers.CharField()
    speaker = serializers.CharField(help_text="Empty unless the speaker has asked to be credited by name.")
    dialect = serializers.CharField()


class EntryOriginSerializer(serializers.Serializer):
    kind = serializers.CharField(help_text="import, model, pivot, speaker or moderator.")
    credit = serializers.CharField()
    licence = serializers.CharField()
    model_written = serializers.BooleanField()
    person = serializers.CharField(help_text="Empty unless they have asked to be credited by name.")


class EntryWordSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    url = serializers.CharField(help_text="The entry's page.")
    side = serializers.CharField(help_text="source or target.")
    language = serializers.CharField(source="language.code")
    spelling = serializers.CharField()
    part_of_speech = serializers.CharField()
    gender = serializers.CharField()
    sense = serializers.CharField()
    examples = EntryExampleSerializer(many=True)
    audio = EntryAudioSerializer(many=True)


class EntryTranslationSerializer(serializers.Serializer):
    word = EntryWordSerializer()
    status = serializers.CharField(help_text="accepted, or imported, which speakers have not confirmed.")
    confirmed_by = serializers.IntegerField(help_text="How many speakers confirmed it. 0 if imported or a moderator's.")
    dialects = serializers.ListField(child=serializers.CharField(), help_text="Empty means every dialect.")
    labels = serializers.ListField(child=serializers.CharField())
    origins = EntryOriginSerializer(many=True)


class EntrySerializer(serializers.Serializer):
    word = EntryWordSerializer()
    translations = EntryTranslationSerializer(many=True)


class EntryPageSerializer(serializers.Serializer):
    previous = serializers.URLField(allow_null=True)
    next = serializers.URLField(allow_null=True)
    results = EntrySerializer(many=True)


class BrowseSerializer(serializers.Serializer):
    side = _side("The language of the headwords: source, or target, which is the default.")
    letter = serializers.CharField(required=False, max_length=MAX_WORD_LENGTH, help_text="Start from these letters.")
    at = serializers.IntegerField(required=False, min_value=1, help_text="Start from the word with this id.")
    page_size = serializers.IntegerField(default=PAGE_SIZE, min_value=1, max_value=1000)


class LookupMatchSerializer(serializers.Serializer):
    match = serializers.CharField(help_text="exact, start, affix or typo.")
    entry = EntrySerializer()


class LookupResultSerializer(serializers.Serializer):
    query = serializers.CharField()
    matches = LookupMatchSerializer(many=True)
    guess_state = serializers.CharField(help_text="not_asked, ready, no_model; or pending or busy: ask again soon.")
    machine_guesses = serializers.ListField(
        source="guesses", child=serializers.CharField(), help_text="Best first. No speaker has confirmed them."
    )


class LookupResultsSerializer(serializers.Serializer):
    results = LookupResultSerializer(many=True)


class LookupOptionsSerializer(serializers.Serializer):
    side = _side("Look only among source or target words.")
    limit = serializers.IntegerField(default=DEFAULT_LIMIT, min_value=1, max_value=50, help_text="Matches a word.")
    exact = serializers.BooleanField(default=False, help_text="Forgive only case, accents and apostrophes.")
    guess = serializers.BooleanField(default=False, help_text="Add the machine's guesses for missing source words.")


class LookupSerializer(LookupOptionsSerializer):
    q = serializers.CharField(max_length=MAX_WORD_LENGTH)


class LookupBatchSerializer(LookupOptionsSerializer):
    words = serializers.ListField(child=serializers.CharField(max_length=MAX_WORD_LENGTH), max_length=MAX_WORDS)
    limit = serializers.IntegerField(default=5, min_value=1, max_value=DEFAULT_LIMIT, help_text="Matches a word.")


class AskSpeakersSerializer(serializers.Serializer):
    word = serializers.CharField(max_length=MAX_WORD_LENGTH, help_text="In the source language.")
