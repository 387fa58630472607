"""What the rules know about single words: how verbs number their arguments, and what marks a modifier."""


def _words(text: str) -> frozenset[str]:
    """Words parted by spaces; an underscore joins a verb to its particle."""
    return frozenset(word.replace("_", " ") for word in text.split())


# Verbs that link a subject (ARG1) to what is said of it (ARG2).
LINKING = _words("be become")
# Verbs whose subject is ARG1 even beside an object, which is then ARG2.
THEME_SUBJECT = LINKING | _words(
    "cost total last weigh equal resemble consist amount range involve include number span average"
)
# Verbs whose subject undergoes the event (ARG1) when they have no object.
UNACCUSATIVE = THEME_SUBJECT | _words(
    """accelerate accumulate advance appear arise arrive balloon begin belong blow_up boil break break_down break_out
    burn burst capsize cease change climb close collapse come commence continue cool crack crash crumble culminate
    date decline decrease deepen depend derail deteriorate develop die differ diminish dip disappear dissolve double
    drop drown dry dwindle ease emerge end end_up ensue erupt escalate evaporate evolve exist expand expire explode
    extend fade fall fit flare float flood flow fluctuate form freeze go grow happen heal hurt improve increase
    intensify jump land leak lengthen lie loom matter melt move multiply occur open originate overflow overturn peak
    perish persist plummet plunge rage rank rebound recede recover remain reopen result resume return rise roll
    shatter shift show_up shrink sink sit skyrocket slide slip slow slump soar spill spread stabilize stall stand
    start stay stem stop strengthen subside suck surface surge swell topple triple tumble turn turn_out turn_up vanish
    vary wake wake_up wane weaken widen wind_up worsen"""
)
# Verbs that have no say over the subject which they share with their infinitive.
RAISING = _words("seem appear happen tend turn_out")
# Verbs whose object is a person addressed (ARG2) when a clause gives the content (ARG1).
ADDRESSING = _words("tell ask advise warn inform assure remind teach show promise notify instruct email")
# Verbs whose object (ARG1) is made to do what a clause says (ARG2).
OBJECT_CONTROL = _words(
    "urge force persuade convince encourage order invite compel enable pressure press lead call consider name find"
)
# Verbs whose infinitive belongs to their subject, even beside an object.
SUBJECT_CONTROL = _words("promise vow threaten offer use take spend")
# Verbs that act as modals before an infinitive: "has to", "is going to".
SEMI_MODALS = _words("have go use get")
SPEECH = _words("say tell add report write announce explain note argue warn ask declare insist recall claim state")
# Prepositions that bring a verb's ARG1 when it has no object.
OBJECT_PREPOSITIONS = {
    "about": _words("talk think know worry care complain hear speak ask learn wonder forget write read"),
    "after": _words("look"),
    "against": _words("protest fight warn vote"),
    "at": _words("look stare laugh shoot aim glance fire"),
    "for": _words("look wait ask call search hope apply prepare care vote push fight apologize account file opt"),
    "from": _words("suffer refrain"),
    "in": _words("believe participate specialize succeed engage intervene"),
    "into": _words("look enter run break"),
    "of": _words("think hear know dream approve speak learn"),
    "on": _words("work rely insist agree comment decide count report vote embark call"),
    "to": _words("listen respond reply refer agree object react admit confess adhere lead look"),
    "with": _words("deal meet comply cope interfere help"),
}
# Prepositions that bring a participant (ARG2) rather than a circumstance.
GOAL_PREPOSITIONS = _words("to into onto from with of for against as about toward towards on")
PLACE_PREPOSITIONS = _words(
    "in at near inside outside across throughout along behind around above below beneath off within aboard"
)
# Nouns that follow "in", "at" or "on" without being places.
NOT_PLACES = _words(
    """fact addition case general order response way term part particular connection return effect regard favor
    support protest effort attempt opinion detail advance exchange reality turn charge line accordance least all price
    rate cost risk point level basis behalf purpose condition suspicion ground request manner form cash person private
    public total"""
)
TIME_MARKERS = _words("after before during until till since when while once whenever")
CAUSE_MARKERS = _words("because due why thanks owing")
TIME_WORDS = _words(
    """monday tuesday wednesday thursday friday saturday sunday january february april june july august september
    october november december today yesterday tomorrow tonight morning afternoon evening night day week weekend month
    year decade century hour minute moment time noon midnight dawn spring summer autumn winter now then ago later
    early earlier late soon already still recently again always often sometimes currently previously immediately
    eventually finally ever yet once long meanwhile shortly usually initially afterward afterwards daily twice"""
)
PLACE_WORDS = _words(
    "here there where abroad overseas nearby everywhere elsewhere anywhere somewhere nationwide worldwide"
)
SENTENCE_ADVERBS = _words(
    """also only just even however probably apparently really actually reportedly allegedly possibly perhaps maybe
    certainly simply too so thus therefore instead nevertheless clearly likely definitely unfortunately"""
)
RELATIVE_PRONOUNS = _words("who whom which that")
