"""The closed word lists of the coreference rules."""

from themeflow.etl.language.word_lists import word_set

# Verbs whose "it" stands for nothing: "it seems that", "it was raining".
RAISING_VERBS = word_set("seem appear turn happen look take")
WEATHER_VERBS = word_set("rain snow drizzle")
# Modifiers that set a referent apart from those already mentioned.
CONTRASTS = word_set("other another next last previous former latter same such first second third own only")
# Nouns that mostly occur in idioms or measure something else, so that a repeat seldom means the same thing.
LIGHT_NOUNS = word_set(
    """way time end rest number fact kind sort type part side lot one thing day week month year moment beginning start
    middle top majority use result point matter percent amount level future past behalf order"""
)
PLURAL_NOUNS = word_set("people police")
