"""Prompts that bring to mind words which no frequency list asks for. All of them are model-written."""

from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from curation.pairs.models import Pair

# A title, a question, and meanings to start from with commas between them.
TOPICS = [
    (
        _("Family and kin"),
        _("What do you call each of your relatives, on your mother's side and on your father's?"),
        _(
            "mother, father, older sister, older brother, younger sibling, grandmother, grandfather, grandchild, "
            "mother's brother, father's sister, cousin, parent-in-law"
        ),
    ),
    (
        _("Rice farming"),
        _("Follow the rice from the seed to the store. What is each step and each tool called?"),
        _("rice field, seedling, plough, hoe, dike, to plant, to weed, sickle, to harvest, to winnow, husk, granary"),
    ),
    (
        _("The body"),
        _("Go from the hair down to the toes. What is each part called?"),
        _("head, forehead, eyebrow, cheek, chin, neck, shoulder, elbow, thumb, belly, knee, heel"),
    ),
    (
        _("Food and cooking"),
        _("Think of a meal from your childhood. What went into it, and how was it made?"),
        _("cooked rice, coconut milk, chilli, salt, pot, ladle, hearth, to boil, to grate, to pound, sour, bitter"),
    ),
    (
        _("House and village"),
        _("Walk through an old house and out into the village. What do you see?"),
        _("roof, post, floor, stairs, door, window, mat, yard, fence, well, bridge, market"),
    ),
    (
        _("Animals"),
        _("Which animals live near the house, in the fields and in the forest?"),
        _("buffalo, goat, hen, duck, dog, cat, monkey, snake, frog, ant, mosquito, dragonfly"),
    ),
    (
        _("Plants and trees"),
        _("Which plants do people eat, build with or use as medicine?"),
        _("root, trunk, branch, leaf, thorn, flower, seed, bamboo, coconut, banana, cassava, moss"),
    ),
    (
        _("Rivers and the sea"),
        _("How do people travel on the water, and how do they catch fish?"),
        _("river, river mouth, lake, wave, high tide, shore, boat, paddle, net, fish trap, bait, eel"),
    ),
    (
        _("Weather and time"),
        _("What do you call the times of the day, and the kinds of rain and wind?"),
        _("dawn, noon, dusk, yesterday, tomorrow, drizzle, thunder, fog, rainbow, flood, dry season, full moon"),
    ),
    (
        _("Feelings and character"),
        _("How would you describe a friend, or how you felt today?"),
        _("glad, sad, angry, afraid, shy, homesick, tired, brave, lazy, generous, stingy, stubborn"),
    ),
    (
        _("Customs and feasts"),
        _("What happens at a birth, a wedding or a funeral? Leave out words that outsiders should not know."),
        _("feast, guest, bride, to propose, gift, elder, council, heirloom, drum, dance, lullaby, proverb"),
    ),
    (
        _("Work and crafts"),
        _("What do people make by hand, and with which tools?"),
        _("to weave, to sew, to carve, to plait, thread, needle, basket, rope, axe, machete, blacksmith, wage"),
    ),
]


def topics_for(pair: Pair) -> list[dict[str, Any]]:
    """`meanings` can be tapped, being in the source language. Where we lack that language there is only a `hint`."""
    source = pair.source.tag
    is_known = source in dict(settings.LANGUAGES)
    with translation.override(source if is_known else translation.get_language()):
        ideas = [str(ideas) for _title, _question, ideas in TOPICS]
    return [
        {
            "title": str(title),
            "question": str(question),
            "meanings": words.split(", ") if is_known else [],
            "hint": "" if is_known else words,
        }
        for (title, question, _ideas), words in zip(TOPICS, ideas, strict=True)
    ]
