"""What the rules for cuts know about single words."""

from themeflow.etl.language.word_lists import word_set

# Adverbs that neither hedge nor limit what they modify.
ADVERBS = word_set(
    """also already still now just very really quite even however meanwhile moreover indeed actually currently recently
    finally eventually quickly immediately formally officially strongly sharply deeply highly extremely simply clearly
    here today again instead nevertheless nonetheless repeatedly completely totally certainly obviously basically
    ultimately rapidly swiftly particularly especially so then therefore thus furthermore anyway frankly rather suddenly
    carefully slowly steadily gradually quietly promptly abruptly heavily badly severely seriously greatly dramatically
    significantly substantially firmly fully entirely absolutely truly definitely successfully easily vigorously"""
)
# Adjectives are lost only if they merely describe: an alleged thief need not be a thief.
DESCRIPTIVE = word_set(
    """big huge large massive vast small tiny major key top senior prominent powerful strong severe fierce intense
    bitter brutal deadly devastating dramatic sweeping widespread broad lengthy brief recent latest current ongoing
    remote tough sharp deep heavy historic controversial famous popular influential important crucial critical
    significant serious successful young veteran longtime various numerous entire whole actual overall nearby
    rare sudden angry tense stunning enormous giant complex extensive wealthy beautiful terrible fresh"""
)
# After "a" or "an", any adjective may go but one of these, which take something away from their noun.
QUALIFYING = word_set(
    """alleged suspected possible potential probable likely unlikely apparent supposed purported former future fake
    false mock virtual hypothetical partial temporary provisional preliminary tentative conditional interim near
    few little other similar different same certain single good bad wrong right poor long short high low great new
    early late illegal legal negative positive unsuccessful presidential nuclear minimum maximum average annual"""
)
CIRCUMSTANCES = word_set("during despite amid after following throughout")
LINKS = word_set("addition fact meantime example instance course contrast")
AFTERTHOUGHTS = CIRCUMSTANCES | word_set("including like with as")
PLACES = word_set("GPE LOC FAC")
TIMES = word_set("DATE TIME")
CLAUSE_MARKS = word_set("after when while because although though since as whereas")
# Verbs that are incomplete, or mean something else, without their time or place.
NEEDS_SETTING = word_set(
    """be live lie stand sit stay remain put place base locate set schedule begin start end last take occur happen come
    go bear find keep leave spend date expire land arrive hold center involve invest result believe look focus aim
    plan expect rise fall get make work appear"""
)
