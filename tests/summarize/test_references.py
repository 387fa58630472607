"""The needs stage, on invented sentences with explicit parses."""

import pytest

from tests.parses import parsed
from themeflow.etl.annotate.references import needs
from themeflow.etl.language.stems import stems
from themeflow.workspace.stages import with_required

MAYOR = (
    "Arden/NNP/compound/1/GPE Mayor/NNP/compound/3 Marta/NNP/compound/3/PERSON Vey/NNP/nsubj/4/PERSON "
    "resigned:resign/VBD/ROOT/4 ./././4"
)
SURNAME = "Vey/NNP/nsubj/1/PERSON wept:weep/VBD/ROOT/1 ./././1"
SHE = "She/PRP/nsubj/1 wept:weep/VBD/ROOT/1 ./././1"
BOMB = "A/DT/det/1 bomb/NN/nsubj/2 exploded:explode/VBD/ROOT/2 ./././2"


def last_needs(*sentences):
    """The last sentence's rows, by the words that each spans."""
    inputs = parsed(*(sentence.replace("./././", "././punct/") for sentence in sentences))
    for stage in with_required(["stances"])[1:]:
        inputs.frames.update(stage.run(inputs))
    last = inputs.documents[0].sentences[-1]
    rows = needs(inputs)["needs"].filter(sentence_id=last.id).iter_rows(named=True)
    return {last.text[row["start_char"] : row["end_char"]]: row for row in rows}


def forms(row):
    return row["first_text"], row["later_text"]


def is_barred(row):
    return not row["cues"] and not row["clear"]


def test_a_surname_is_introduced_with_the_full_name_and_a_source_title():
    row = last_needs(MAYOR, SURNAME)["Vey"]
    assert forms(row) == ("Arden Mayor Marta Vey", None)
    assert row["cues"] == [" ".join(stems("Marta Vey"))]
    assert not row["clear"]


def test_a_later_mention_drops_title_and_given_name():
    assert forms(last_needs(MAYOR, SURNAME, MAYOR)["Arden Mayor Marta Vey"]) == (None, "Vey")


def test_a_name_that_no_source_shortens_stays_whole():
    assert forms(last_needs(MAYOR)["Arden Mayor Marta Vey"]) == (None, "Marta Vey")


def test_a_shared_surname_is_neither_used_nor_guessed():
    other = "Tomas/NNP/compound/1/PERSON Vey/NNP/nsubj/2/PERSON left:leave/VBD/ROOT/2 ./././2"
    assert forms(last_needs(MAYOR, SURNAME, other, MAYOR)["Arden Mayor Marta Vey"]) == (None, "Marta Vey")
    row = last_needs(MAYOR, other, SURNAME)["Vey"]
    assert forms(row) == (None, None)
    assert is_barred(row)


def test_an_apposition_stays_with_a_first_mention_and_leaves_a_later_one():
    apposed = (
        "Marta/NNP/compound/1/PERSON Vey/NNP/nsubj/6/PERSON ,/,/punct/1 a/DT/det/4 lawyer/NN/appos/1 ,/,/punct/1 "
        "left:leave/VBD/ROOT/6 ./././6"
    )
    row = last_needs(apposed, SURNAME, apposed)["Marta Vey, a lawyer,"]
    assert forms(row) == ("Marta Vey, a lawyer,", "Vey")


def test_nothing_in_a_quotation_is_rewritten():
    quoted = (
        "\"/``/punct/2 Vey/NNP/nsubj/2/PERSON lied:lie/VBD/ccomp/6 ,/,/punct/6 \"/''/punct/6 police/NNS/nsubj/6 "
        "said:say/VBD/ROOT/6 ./././6"
    )
    row = last_needs(MAYOR, quoted)["Vey"]
    assert forms(row) == (None, None)
    assert row["cues"]
    assert not row["clear"]


def test_a_surname_that_cannot_be_rewritten_waits_for_its_introduction():
    modifier = "A/DT/det/2 Vey/NNP/compound/2/PERSON aide/NN/nsubj/3 left:leave/VBD/ROOT/3 ./././3"
    row = last_needs(MAYOR, SURNAME, modifier)["Vey"]
    assert (row["cues"], row["clear"], *forms(row)) == ([" ".join(stems("Marta Vey"))], False, None, None)


def test_a_sure_pronoun_becomes_the_name():
    assert forms(last_needs(MAYOR, SURNAME, SHE)["She"]) == ("Arden Mayor Marta Vey", "Vey")


def test_a_pronoun_after_another_named_subject_is_never_replaced():
    other = "Orla/NNP/nsubj/1/ORG kept:keep/VBD/ROOT/1 her/PRP$/poss/3 seat/NN/dobj/1 ./././1"
    assert all(forms(row) == (None, None) for row in last_needs(MAYOR, other).values())


@pytest.mark.parametrize(
    "other",
    [
        "Lind/NN/nsubj/1 suffers:suffer/VBZ/ROOT/1 if/IN/mark/4 she/PRP/nsubj/4 returns:return/VBZ/advcl/1 ./././1",
        "LIND/NNP/nsubj/1/ORG wins:win/VBZ/ROOT/1 if/IN/mark/4 she/PRP/nsubj/4 runs:run/VBZ/advcl/1 ./././1",
        "Lind/NN/nsubj/1/ORG wins:win/VBZ/ROOT/1 if/IN/mark/4 she/PRP/nsubj/4 runs:run/VBZ/advcl/1 ./././1",
        "Crowds/NNS/nsubj/1 cheered:cheer/VBD/ROOT/1 her/PRP$/poss/3 highness/NN/dobj/1 ./././1",
    ],
)
def test_a_pronoun_after_a_missed_name_or_in_a_title_is_never_replaced(other):
    assert all(forms(row) == (None, None) for row in last_needs(MAYOR, other).values())


def test_a_name_that_the_recognizer_cut_short_is_no_form_of_it():
    short = "Marta/NNP/nsubj/2/PERSON Vey/NNP/appos/0 left:leave/VBD/ROOT/2 ./././2"
    assert forms(last_needs(MAYOR, short, short, MAYOR)["Arden Mayor Marta Vey"]) == (None, "Marta Vey")


@pytest.mark.parametrize("word", ["She", "It", "They", "We"])
def test_other_pronouns_need_their_own_article(word):
    assert is_barred(last_needs(BOMB, SHE.replace("She", word))[word])


def test_a_pronoun_with_its_antecedent_in_the_sentence_needs_nothing():
    own = (
        "Marta/NNP/compound/1/PERSON Vey/NNP/nsubj/2/PERSON said:say/VBD/ROOT/2 she/PRP/nsubj/4 "
        "left:leave/VBD/ccomp/2 ./././2"
    )
    assert list(last_needs(own)) == ["Marta Vey"]


def test_a_description_is_introduced_by_what_sets_its_scene():
    row = last_needs(BOMB, "The/DT/det/1 attack/NN/nsubj/2 failed:fail/VBD/ROOT/2 ./././2")["The attack"]
    assert set(row["cues"]) == set(stems("attack bomb exploded"))
    assert not row["clear"]


def test_a_restricted_or_unique_description_needs_nothing():
    restricted = "The/DT/det/1 attack/NN/nsubj/4 on/IN/prep/1 Arden/NNP/pobj/2/GPE failed:fail/VBD/ROOT/4 ./././4"
    assert not last_needs(BOMB, restricted)
    assert not last_needs(BOMB, "The/DT/det/1 world/NN/nsubj/2 watched:watch/VBD/ROOT/2 ./././2")


@pytest.mark.parametrize(
    ("span", "sentence"),
    [
        ("The Velmark company", "The/DT/det/2 Velmark/JJ/amod/2/NORP company/NN/nsubj/3 left:leave/VBD/ROOT/3 ./././3"),
        ("fee", "The/DT/det/2 second/JJ/amod/2/ORDINAL fee/NN/nsubj/3 rose:rise/VBD/ROOT/3 ./././3"),
        ("remarks", "Arden/NNP/poss/2/GPE 's/POS/case/0 remarks:remark/NNS/nsubj/3 stung:sting/VBD/ROOT/3 ./././3"),
        ("then", "Trains/NNS/nsubj/2 then/RB/advmod/2 stopped:stop/VBD/ROOT/2 ./././2"),
        ("Outside", "Outside/RB/advmod/3 ,/,/punct/3 crowds/NNS/nsubj/3 sang:sing/VBD/ROOT/3 ./././3"),
    ],
)
def test_words_that_only_seem_to_stand_alone(span, sentence):
    assert not last_needs(BOMB, sentence)[span]["clear"]


def test_a_connective_spans_only_its_word():
    assert is_barred(last_needs(BOMB, "But/CC/cc/2 trains/NNS/nsubj/2 ran:run/VBD/ROOT/2 ./././2")["But"])


def test_an_elliptical_number_needs_its_own_article():
    assert is_barred(last_needs(BOMB, "Ten/CD/nummod/1 others/NNS/nsubj/2 fled:flee/VBD/ROOT/2 ./././2")["others"])


def test_a_storm_gets_its_kind_and_is_no_person():
    storm = "Hurricane/NNP/compound/1 Odile/NNP/nsubj/2/PERSON grew:grow/VBD/ROOT/2 ./././2"
    assert forms(last_needs(storm, SURNAME.replace("Vey", "Odile"))["Odile"]) == ("Hurricane Odile", None)


def test_an_acronym_gets_the_long_form_that_a_source_gives():
    defined = (
        "The/DT/det/3 Arden/NNP/compound/3/ORG Port/NNP/compound/3/ORG Board/NNP/nsubj/7/ORG (/-LRB-/punct/3 "
        "APB/NNP/appos/3 )/-RRB-/punct/3 met:meet/VBD/ROOT/7 ./././7"
    )
    row = last_needs(defined, "APB/NNP/nsubj/1/ORG agreed:agree/VBD/ROOT/1 ./././1")["APB"]
    assert forms(row) == ("the Arden Port Board (APB)", None)
    respelled = "Port-Board/NNP/nsubj/4 ,/,/punct/0 or/CC/cc/0 APB/NNP/conj/0/ORG agreed:agree/VBD/ROOT/4 ./././4"
    assert "APB" not in last_needs(defined, respelled)


@pytest.mark.parametrize(
    ("kind", "sentence"),
    [
        ("question", "Who/WP/nsubj/1 won:win/VBD/ROOT/1 ?/./punct/1"),
        ("furniture", "Share/VB/ROOT/0 this/DT/det/2 story/NN/dobj/0 ./././0"),
        ("fragment", "Ferries/NNS/nsubj/2 to/TO/aux/2 stop/VB/ROOT/2 ./././2"),
    ],
)
def test_an_unfit_sentence_is_barred_whole(kind, sentence):
    [(text, row)] = last_needs(sentence).items()
    assert (row["kind"], row["start_char"], text[-1]) == (kind, 0, "?" if kind == "question" else ".")
    assert is_barred(row)


def test_a_subheading_that_ends_in_an_abbreviation_is_barred():
    [row] = last_needs("Velmark/NNP/nsubj/1/GPE tops:top/VBZ/ROOT/1 U.S./NNP/dobj/1/GPE").values()
    assert row["kind"] == "fragment"


def test_an_unnamed_speaker_stays_after_the_sentence_that_brings_them_in():
    official = "An/DT/det/1 official/NN/nsubj/2 spoke:speak/VBD/ROOT/2 ./././2"
    said = "The/DT/det/2 Danish/JJ/amod/2/NORP scientist/NN/nsubj/3 said:say/VBD/ROOT/3 so/RB/advmod/3 ./././3"
    assert is_barred(last_needs(official, said)["The Danish scientist"])
