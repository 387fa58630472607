"""The prepositions and adverbs that mark each role."""

from themeflow.etl.language.word_lists import word_set

# Prepositions that bring a verb's ARG1 when it has no object.
OBJECT_PREPOSITIONS = {
    "about": word_set("talk think know worry care complain hear speak ask learn wonder forget write read"),
    "after": word_set("look"),
    "against": word_set("protest fight warn vote"),
    "at": word_set("look stare laugh shoot aim glance fire"),
    "for": word_set("look wait ask call search hope apply prepare care vote push fight apologize account file opt"),
    "from": word_set("suffer refrain"),
    "in": word_set("believe participate specialize succeed engage intervene"),
    "into": word_set("look enter run break"),
    "of": word_set("think hear know dream approve speak learn"),
    "on": word_set("work rely insist agree comment decide count report vote embark call"),
    "to": word_set("listen respond reply refer agree object react admit confess adhere lead look"),
    "with": word_set("deal meet comply cope interfere help"),
}
# Prepositions that bring a participant (ARG2) rather than a circumstance.
GOAL_PREPOSITIONS = word_set("to into onto from with of for against as about toward towards on")
PLACE_PREPOSITIONS = word_set(
    "in at near inside outside across throughout along behind around above below beneath off within aboard"
)
# Nouns that follow "in", "at" or "on" without being places.
NOT_PLACES = word_set(
    """fact addition case general order response way term part particular connection return effect regard favor
    support protest effort attempt opinion detail advance exchange reality turn charge line accordance least all price
    rate cost risk point level basis behalf purpose condition suspicion ground request manner form cash person private
    public total"""
)
TIME_MARKERS = word_set("after before during until till since when while once whenever")
CAUSE_MARKERS = word_set("because due why thanks owing")
PLACE_WORDS = word_set(
    "here there where abroad overseas nearby everywhere elsewhere anywhere somewhere nationwide worldwide"
)
SENTENCE_ADVERBS = word_set(
    """also only just even however probably apparently really actually reportedly allegedly possibly perhaps maybe
    certainly simply too so thus therefore instead nevertheless clearly likely definitely unfortunately"""
)
