"""The words around and within a name: titles, offices, endings, and what tells a gender."""

from themeflow.etl.language.pronouns import FEMALE, MALE
from themeflow.etl.language.word_lists import word_set

# Titles that say nothing of what a person does.
COURTESIES = word_set("mr mrs ms miss dr sir dame")
HONORIFICS = COURTESIES | word_set("prof rev sen rep gov gen lt col sgt capt maj adm cmdr spc pfc pvt cpl")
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
SAME_TITLES = OFFICES | {
    "premier": "minister",
    "prof": "professor",
    "gen": "general",
    "lt": "lieutenant",
    "col": "colonel",
    "sgt": "sergeant",
    "capt": "captain",
    "adm": "admiral",
    "cmdr": "commander",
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
