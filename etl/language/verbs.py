"""Classes of verbs: how each numbers its arguments, and which tell no event of their own."""

from themeflow.etl.language.word_lists import word_set

# Verbs that link a subject (ARG1) to what is said of it (ARG2).
LINKING = word_set("be become")
# Verbs whose subject is ARG1 even beside an object, which is then ARG2.
THEME_SUBJECT = LINKING | word_set(
    "cost total last weigh equal resemble consist amount range involve include number span average"
)
# Verbs whose subject undergoes the event (ARG1) when they have no object.
UNACCUSATIVE = THEME_SUBJECT | word_set(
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
RAISING = word_set("seem appear happen tend turn_out")
# Verbs whose object is a person addressed (ARG2) when a clause gives the content (ARG1).
ADDRESSING = word_set("tell ask advise warn inform assure remind teach show promise notify instruct email")
# Verbs whose object (ARG1) is made to do what a clause says (ARG2).
OBJECT_CONTROL = word_set(
    "urge force persuade convince encourage order invite compel enable pressure press lead call consider name find"
)
# Verbs whose infinitive belongs to their subject, even beside an object.
SUBJECT_CONTROL = word_set("promise vow threaten offer use take spend")
# Verbs that act as modals before an infinitive: "has to", "is going to".
SEMI_MODALS = word_set("have go use get")

# Verbs that take their sense from their object: "make a call", "give a warning".
LIGHT_VERBS = word_set("be do get give go have make take")
# Verbs that name a source and say nothing of their own; speech.py has the rest. "Accord" is the lemma of "according".
ATTRIBUTING = word_set("say tell add accord quote")
# Verbs that report or support another statement. Sharing one says nothing about sharing an event.
EMPTY_VERBS = (
    LIGHT_VERBS
    | ATTRIBUTING
    | word_set(
        """appear ask become begin believe call come continue expect include know like look mean need note put remain
    report see seem show speak start state think try use want"""
    )
)
