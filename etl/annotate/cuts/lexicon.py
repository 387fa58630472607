"""What the rules for cuts know about single words."""

from themeflow.etl.language.word_lists import word_set

# Sources that have no side in an event, and the words that give a source or an event one.
NEUTRAL_SOURCES = word_set(
    """police official authority agency radio television tv newspaper media medium report rescuer firefighter doctor
    hospital forecaster meteorologist seismologist coroner xinhua reuters afp"""
)
PARTISAN = word_set(
    """military army defense defence rebel opposition party company campaign union intelligence security militant
    soldier troop force guerrilla insurgent terrorist fighter protester demonstrator civilian enemy separatist activist
    administration anonymity anonymous unidentified unnamed airstrike raid missile warplane militia extremist"""
)
NOT_PLAIN = word_set(
    """because blame responsible fault negligence illegal illegally deliberately accidentally mistakenly wrongly
    estimate expect believe fear suspect seem appear plan plot try attempt intend want cause due link involve connection
    for murder fraud guilty innocent successful successfully safe safely good bad worst best"""
)
# Verbs that accuse nobody, whoever their subject is.
HAPPENINGS = word_set(
    """die arrive leave meet visit return resign crash explode collapse erupt sink derail capsize land open close reopen
    resume begin end arrest detain evacuate rescue recover hospitalize sign occur rise reach climb continue flee
    strengthen weaken start spawn complete miss recede subside overturn strand displace sicken survive"""
)
# Verbs that accuse their subject, unless it is a calamity or is left unsaid.
HARMS = word_set(
    "kill injure wound hurt destroy damage hit strike rock shake flood sweep rip tear trap bury crush batter"
)
CALAMITIES = word_set(
    """earthquake quake tremor aftershock storm hurricane typhoon cyclone tornado flood flooding rain wind landslide
    mudslide avalanche fire blaze wildfire explosion blast bomb crash accident collision wave tsunami lightning cold
    weather blizzard snow"""
)
# What else can act with nobody to blame.
THINGS = word_set("toll number river water level lava ash mud land building roof bridge dam volcano temperature")
# Words that answer a charge, or undo it. So does "release", after one of the second kind.
CLEARING = word_set(
    """deny denial acquit acquittal exonerate pardon overturn quash retract innocent innocence unfounded baseless
    false falsely wrongly wrongful wrongfully mistakenly clear dismiss discredit disprove debunk hoax"""
)
HOLDING = word_set("arrest detain hold jail imprison question kidnap abduct seize capture custody")
# Events that are named by their day only once they have happened.
UNFORESEEN = (CALAMITIES - word_set("storm hurricane typhoon cyclone rain wind cold weather blizzard snow")) | word_set(
    """attack bombing shooting killing murder massacre raid ambush assault clash violence riot arrest death incident
    disaster tragedy collapse derailment eruption rampage stabbing kidnapping slaying spill outage"""
)

# Adverbs that add nothing to a report.
EMPTY_ADVERBS = word_set(
    """already very really quite indeed actually currently finally eventually quickly immediately formally officially
    strongly deeply highly extremely simply completely totally basically ultimately rapidly swiftly suddenly carefully
    steadily quietly promptly abruptly firmly vigorously sharply repeatedly"""
)
# Adverbs that neither hedge nor limit what they modify.
ADVERBS = EMPTY_ADVERBS | word_set(
    """also still now just even however meanwhile moreover recently clearly here today again instead nevertheless
    nonetheless certainly obviously particularly especially so then therefore thus furthermore anyway frankly rather
    slowly gradually heavily badly severely seriously greatly dramatically significantly substantially fully entirely
    absolutely truly definitely successfully easily"""
)
EMPTY_ADJECTIVES = word_set(
    """huge massive vast key prominent powerful fierce intense bitter brutal devastating dramatic sweeping lengthy
    ongoing remote historic famous influential crucial veteran longtime various entire stunning enormous giant
    terrible"""
)
# Adjectives are lost only if they merely describe: an alleged thief need not be a thief.
DESCRIPTIVE = EMPTY_ADJECTIVES | word_set(
    """big large small tiny major top senior strong severe deadly widespread broad brief recent latest current tough
    sharp deep heavy controversial popular important critical significant serious successful young numerous whole actual
    overall nearby rare sudden angry tense complex extensive wealthy beautiful fresh fatal"""
)
# After "a" or "an", any adjective may go but one of these, which take something away from their noun.
QUALIFYING = word_set(
    """alleged suspected possible potential probable likely unlikely apparent supposed purported former future fake
    false mock virtual hypothetical partial temporary provisional preliminary tentative conditional interim near
    few little other similar different same certain single good bad wrong right poor long short high low great new
    early late illegal legal negative positive unsuccessful presidential nuclear minimum maximum average annual"""
)
# Adjectives that pick one thing out of several.
RANKS = word_set("first second third last final next only other top main total entire whole previous same")
# Prepositions of a setting, and the nouns of idle phrases such as "in fact".
CIRCUMSTANCES = word_set("during despite amid after following throughout")
SCENES = word_set("in at during after amid despite following with")
LINKS = word_set("addition fact meantime example instance course contrast")
AFTERTHOUGHTS = CIRCUMSTANCES | word_set("including like with as")
CLAUSE_MARKS = word_set("after when while because although though since as whereas")
# Verbs after which an infinitive gives a purpose, and is no complement.
ERRANDS = word_set("arrive meet visit gather travel fly return leave convene launch hold send deploy rally march sign")
# "In a bid to ..." gives a motive, and ", a move that ..." a comment.
MOVES = word_set("move bid effort attempt step gesture decision development")
# Where something was said.
OCCASIONS = word_set(
    "statement interview conference briefing speech address release letter meeting ceremony broadcast remark"
)
# An opening phrase about one of these limits the claim that follows.
VIEWPOINTS = word_set(
    """view opinion theory principle case event scenario eye word term part respect sense absence exchange return
    version account report study poll survey estimate average best worst most least time rate hand luck condition"""
)
# Verbs that say nothing without their time.
NEEDS_TIME = word_set(
    "be begin start end occur happen come expire schedule set slate due date last bear fall expect plan"
)
# Verbs that are incomplete, or mean something else, without their time or place.
NEEDS_SETTING = NEEDS_TIME | word_set(
    """live lie stand sit stay remain put place base locate take go find keep leave spend land arrive hold center
    involve invest result believe look focus aim rise get make work appear"""
)
# Verbs whose state would seem to last, were its day dropped: "was replaced on Tuesday".
FOR_A_TIME = word_set("replace substitute remain stay shut suspend halt hover stand absent")
# Nouns that say nothing without their size: "a huge turnout".
AMOUNTS = word_set("turnout number amount quantity sum share proportion margin scale size extent degree role part")
# Words that are incomplete without an infinitive or a preposition, and which.
COMPLETED_BY = {
    **dict.fromkeys(word_set("urge ask persuade invite allow enable encourage compel require opportunity"), "to"),
    **dict.fromkeys(word_set("prevent prohibit discourage"), "from"),
    **dict.fromkeys(word_set("accuse deprive"), "of"),
    "diagnose": "with",
}
