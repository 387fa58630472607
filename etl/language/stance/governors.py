"""What a word makes of the clause or the event that it governs. A word that is not here leaves it hypothetical."""

from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.stance.status import ALLEGED, DENIED, FUTURE, HYPOTHETICAL, OPINION, QUESTION, REPORTED
from themeflow.etl.language.word_lists import word_set


def _each(status: str, words: str) -> dict[str, str]:
    return dict.fromkeys(word_set(words), status)


# Verbs and nouns whose clause is somebody's word or thought.
SAYING = (
    dict.fromkeys(SPEECH, REPORTED)
    | _each(
        REPORTED,
        """acknowledge admit concede confess confirm conclude determine disclose reveal estimate indicate testify
        inform stress emphasize emphasise observe mention recount reiterate repeat respond answer continue shout
        scream cry yell whisper tweet post read describe find show rule point boast brag assure remind notify quote
        cite joke quip lament go_on statement announcement report word news testimony confession admission finding
        conclusion confirmation ruling""",
    )
    | _each(
        ALLEGED,
        """allege claim accuse charge suspect contend assert maintain complain insinuate imply suggest blame counter
        hear allegation accusation suspicion assertion contention complaint rumor rumour suggestion speculation theory
        evidence indictment lawsuit""",
    )
    | _each(OPINION, "think believe feel argue consider reckon opine belief idea notion opinion view argument feeling")
    | _each(DENIED, "deny dispute refute doubt disprove contest retract denial myth hoax lie false untrue")
    | _each(QUESTION, "ask wonder question inquire investigate unclear unsure uncertain")
    | _each(FUTURE, "predict forecast expect promise vow pledge prediction expectation")
)
# Their clause holds whether or not they are negated: "did not know that it had sunk".
FACTIVE = word_set("know realize realise regret discover learn notice remember forget aware fact")
# Their infinitive or gerund happens if they do: "managed to escape", "was forced to resign".
IMPLYING = word_set(
    """begin start continue keep resume finish manage help force compel cause lead go come end spend happen proceed
    get make succeed able dare bother rush stop quit cease"""
)
# Their infinitive or gerund does not happen if they do.
PREVENTING = word_set("fail refuse decline neglect forget unable avoid prevent")
# Their subject vouches for a gerund: "admitted taking the money".
AVOWING = word_set("admit acknowledge confess recall remember report describe")
SCHEDULING = word_set("plan schedule due set slate expect intend promise vow pledge poise prepare about")

# Words whose object, or whose phrase with one of these prepositions, is what somebody is said to have done.
CHARGE_PREPOSITIONS = word_set("of with for on over in to about")
ACCUSING = word_set(
    """accuse charge suspect allege indict blame sue prosecute implicate arraign accusation allegation suspicion
    count indictment claim rumor rumour"""
)
# With these only "for" or "over" brings the charge: "arrested for fraud", but "arrested in the raid".
PURSUING = word_set(
    """arrest detain try want investigate question seek hold trial investigation probe inquiry warrant lawsuit
    extradite criticize criticise"""
)
CLEARING = word_set("acquit clear exonerate absolve innocent acquittal deny denial refute disprove")
DISMISSING = word_set("deny reject dismiss dispute refute retract withdraw debunk overturn quash drop")
UNTRUE = word_set("false untrue baseless unfounded groundless wrong wrongful fake")
# A noun before these names an offence that is not proved: "murder trial".
CASE_NOUNS = word_set("charge allegation accusation claim suspect trial case count indictment probe investigation")
# What one side makes of the events.
ACCOUNTS = word_set("case account version story theory")
# What these say of others is a charge.
ACCUSERS = word_set(
    "prosecutor prosecution plaintiff accuser critic opponent indictment lawsuit suit complaint affidavit rumor rumour"
)
# Words whose object, or whose "of", "for" or "against" phrase, need not exist: "called for a strike".
INTENDING = word_set(
    """plan propose threaten fear demand seek want urge request consider risk face expect predict forecast promise
    prevent avert avoid foil thwart cancel postpone delay ban oppose reject recommend need hope await call prepare
    warn plot attempt order deter proposal threat possibility chance prospect danger warning intention bid push"""
)
# Adjectives and adverbs that qualify the word they stand with.
QUALIFIERS = (
    _each(
        ALLEGED,
        """alleged allegedly supposed supposedly purported purportedly suspected accused rumored rumoured unconfirmed
        ostensibly""",
    )
    | _each(REPORTED, "reportedly reported")
    | _each(DENIED, "falsely wrongly mistakenly erroneously")
    | _each(FUTURE, "planned upcoming forthcoming scheduled expected impending imminent future next")
    | _each(
        HYPOTHETICAL,
        """possible possibly potential potentially probable probably perhaps maybe likely unlikely apparent apparently
        presumably presumed seemingly proposed threatened attempted any hopefully""",
    )
)
# Prepositions and conjunctions that bring in something which has happened, if its tense says so.
PRESUPPOSING = word_set("after since because although though despite following during when while where as whereas")
