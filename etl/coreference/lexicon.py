"""The closed word lists of the coreference rules, and what WordNet says of a noun's referent."""

from functools import lru_cache

from themeflow.etl import wordnet
from themeflow.etl.language.word_lists import word_set

MALE, FEMALE = "male", "female"


# Each personal pronoun, with the subject form of its paradigm.
PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves",
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself yourselves",
    )
    for form in forms.split()
}
NAME_TYPES = word_set("PERSON ORG GPE LOC FAC NORP EVENT PRODUCT WORK_OF_ART LAW LANGUAGE")
PLACE_TYPES = word_set("GPE LOC FAC")
HONORIFICS = word_set(
    "mr mrs ms miss dr sir dame prof rev sen rep gov gen lt col sgt capt maj adm cmdr spc pfc pvt cpl"
)
TITLES = HONORIFICS | word_set(
    """president minister premier chancellor secretary senator governor mayor judge justice king queen prince princess
    pope cardinal bishop archbishop rabbi sheik sheikh ayatollah general colonel captain sergeant lieutenant admiral
    commander chairman chairwoman director professor ambassador spokesman spokeswoman leader speaker chief coach
    commissioner attorney prosecutor representative congressman congresswoman lord lady emperor officer sheriff
    supervisor treasurer superintendent inspector detective deputy councilman councilwoman
    justices senators sens reps drs"""
)
# Offices that nobody holds together, by the titles that name them.
OFFICES = {"gov": "governor", "sen": "senator", "rep": "representative"} | {
    office: office for office in word_set("president governor senator representative mayor minister king queen prince")
}
GENERATIONS = word_set("jr sr ii iii")
COMPANY_ENDINGS = word_set("inc corp corporation co company ltd plc llc ag sa nv gmbh")
# The last words of names that are no person's, whatever the entity recognizer says.
INSTITUTIONS = COMPANY_ENDINGS | word_set(
    """university college school institute association agency council committee commission party group airlines airways
    ministry department center centre foundation authority hospital museum airport street avenue river county
    award prize act bank news times"""
)
NOUN_GENDERS = dict.fromkeys(
    word_set(
        """mr sir lord king prince emperor pope sheik sheikh man boy father son brother husband uncle nephew gentleman
        grandfather grandson boyfriend spokesman businessman congressman policeman gunman priest monk"""
    ),
    MALE,
) | dict.fromkeys(
    word_set(
        """mrs ms miss dame lady queen princess empress woman girl mother daughter sister wife aunt niece widow nun
        grandmother granddaughter girlfriend spokeswoman businesswoman congresswoman chairwoman actress"""
    ),
    FEMALE,
)
GIVEN_NAME_GENDERS = dict.fromkeys(
    word_set(
        """abdul adam ahmed alan albert alexander ali andrew anthony antonio arthur ben benjamin bill bob boris brian
        bruce carl carlos charles christopher daniel david dennis donald douglas edward eric francis frank fred gary
        george hans harry hassan henry howard ian ibrahim ivan jack jacob jacques james jason jeff jeffrey jim joe john
        jonathan jose joseph juan keith ken kenneth kevin larry louis luis mark martin matthew michael mike mohamed
        mohammad mohammed muhammad nicholas omar patrick paul pedro peter philip pierre richard robert roger ronald
        ryan samuel scott sergei simon stephen steve steven thomas tim timothy tom tomas tony victor vladimir walter
        william billy bobby jimmy johnny dan dave dick greg matt nick ron craig stanley lawrence alberto"""
    ),
    MALE,
) | dict.fromkeys(
    word_set(
        """aisha alice amanda amy ana angela ann anna anne barbara betty carol caroline catherine christine claire
        deborah diana diane donna elena elizabeth ellen emily emma eva fatima hannah helen hillary irina isabel jane
        janet jennifer jessica joan judith judy julia julie karen kate katherine kathleen laura linda lisa lucy
        madeleine margaret maria marie marta martha mary melissa michelle monica nancy natalia nicole olga olivia
        pamela patricia paula rachel rebecca rosa ruth sandra sara sarah sharon sofia sophie stephanie susan
        theresa victoria cindy kathy cynthia carolyn beth sally wendy shirley gloria evelyn louise denise"""
    ),
    FEMALE,
)
SPEECH_VERBS = word_set(
    "say tell add ask write explain state declare reply recall insist warn note argue comment continue remark announce"
)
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
# Descriptions that commonly stand for a name of a given type.
TYPE_NOUNS = dict.fromkeys(word_set("company firm agency organization organisation"), "ORG") | dict.fromkeys(
    word_set("city town country village province island"), "GPE"
)
_CLASS_TYPES = {"person": "PERSON", "group": "ORG", "location": "LOC"}
# WordNet's commonest sense of these is not the one that news means.
_PEOPLE = word_set("queen star head chief judge coach driver suspect minister secretary justice pilot doctor official")


@lru_cache(1 << 16)
def noun_type(lemma: str) -> str | None:
    """PERSON, ORG or LOC, for a common noun that denotes one."""
    if lemma in _PEOPLE or lemma in NOUN_GENDERS or lemma in TITLES:
        return "PERSON"
    return TYPE_NOUNS.get(lemma) or _CLASS_TYPES.get(wordnet.noun_class(lemma) or "")


def is_known_place(name: str) -> bool:
    """Whether WordNet has a region, or a natural feature such as an island, of this name."""
    return any(wordnet.lexical_class(sense) in ("location", "object") for sense in wordnet.senses(name, "NOUN"))


@lru_cache(1 << 16)
def is_nationality(word: str) -> bool:
    if wordnet.is_common_noun(word):
        return False
    return any(map(is_known_place, wordnet.derived_forms(word, "ADJ", "NOUN")))
