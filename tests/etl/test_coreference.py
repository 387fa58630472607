"""The people and events in these sentences are invented."""

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.parses import parsed
from themeflow.etl.coreference import mentions
from themeflow.etl.coreference.linking import link_entities
from themeflow.etl.stage import Inputs


def left(name, kind="PERSON", title=""):
    """The parse of "<title> <name> left"."""
    words = [(word, "") for word in title.split()] + [(word, kind) for word in name.split()]
    last = len(words) - 1
    before = [f"{word}/NNP/compound/{last}/{entity}" for word, entity in words[:-1]]
    return " ".join([*before, f"{words[-1][0]}/NNP/nsubj/{last + 1}/{kind}", f"left:leave/VBD/ROOT/{last + 1}"])


def pronoun_left(word):
    return f"{word}/PRP/nsubj/1 left:leave/VBD/ROOT/1"


def the(noun):
    return f"The/DT/det/1 {noun}/NN/nsubj/2 left:leave/VBD/ROOT/2"


def resolved(*sentences):
    return mentions(parsed(*sentences))["mentions"]


def entities(*sentences):
    return resolved(*sentences)["entity"].to_list()


def test_a_mistyped_surname_takes_the_name_and_type_of_its_chain():
    found = resolved(left("Ilka Vey", title="Mayor"), left("Vey", "ORG"))
    assert found.select("text", "entity", "entity_type").rows() == [
        ("Mayor Ilka Vey", "Ilka Vey", "PERSON"),
        ("Vey", "Ilka Vey", "PERSON"),
    ]
    assert found["antecedent_id"].to_list() == [None, found["mention_id"][0]]


def test_titles_and_possessives_are_no_part_of_a_name():
    owned = "President/NNP/compound/1/PERSON Vey/NNP/poss/3/PERSON 's/POS/case/1/PERSON plan/NN/ROOT/3"
    assert entities(owned) == ["Vey", None]


def test_a_shared_surname_stays_unresolved_until_gender_decides():
    family = left("Marta Vey"), left("Tomas Vey")
    assert entities(*family, left("Vey"))[-1] == "Vey"
    assert entities(*family, left("Vey", title="Mr."))[-1] == "Tomas Vey"
    assert entities(left("Ilko Vey"), left("Vey", title="Mrs."))[-1] == "Vey"


def test_a_surname_long_in_use_is_not_a_newcomers():
    assert entities(*[left("Vey")] * 3, left("Ilka Vey"))[0] == "Vey"


def test_a_place_is_not_the_person_named_like_it():
    assert entities(left("Ilka Paris"), left("Paris", "GPE")) == ["Ilka Paris", "Paris"]


@pytest.mark.parametrize(
    ("full", "short"), [("Lorn Port Authority", "LPA"), ("Zentrix Corp.", "Zentrix"), ("Zentrix Airlines", "Zentrix")]
)
def test_short_names_of_organizations(full, short):
    assert entities(left(full, "ORG"), left(short, "ORG")) == [full, full]


def test_appositives_join_a_description_but_not_another_name():
    mayor = "Vey/NNP/nsubj/4/PERSON ,/,/punct/0 the/DT/det/3 mayor/NN/appos/0 left/VBD/ROOT/4"
    assert entities(mayor, the("mayor")) == ["Vey"] * 3
    assert entities("Lorn/NNP/ROOT/0/GPE ,/,/punct/0 Ohio/NNP/appos/0/GPE") == ["Lorn", "Ohio"]


def test_descriptions_find_a_title_or_the_only_name_of_their_type():
    assert entities(left("Vey", title="President"), the("president")) == ["Vey", "Vey"]
    assert entities(left("Zentrix", "ORG"), the("company")) == ["Zentrix", "Zentrix"]
    assert entities(left("Zentrix", "ORG"), left("Orvane", "ORG"), the("company"))[-1] is None


def test_the_same_noun_corefers_unless_it_is_set_apart():
    ferry = "A/DT/det/1 ferry/NN/nsubj/2 sank/VBD/ROOT/2"
    assert resolved(ferry, the("ferry"))["chain_id"].n_unique() == 1
    assert resolved(ferry, "The/DT/det/2 other/JJ/amod/2 ferry/NN/ROOT/2")["chain_id"].n_unique() == 2


def test_pronouns_agree_in_gender_number_and_animacy():
    both = left("Marta Vey"), left("Tomas Orl")
    assert entities(*both, pronoun_left("She"))[-1] == "Marta Vey"
    assert entities(*both, pronoun_left("He"))[-1] == "Tomas Orl"
    assert entities(*both, pronoun_left("They"))[-1] is None
    assert entities(*both, pronoun_left("It"))[-1] is None


def test_an_object_pronoun_is_not_its_own_subject():
    assert entities(left("Orl"), "Vey/NNP/nsubj/1/PERSON thanked/VBD/ROOT/1 him/PRP/dobj/1")[-1] == "Orl"


def test_a_quoted_i_is_the_speaker_and_a_quoted_he_is_not():
    quotation = '"/``/punct/5 {}/PRP/nsubj/2 won/VBD/ccomp/5 "/``/punct/5 Vey/NNP/nsubj/5/PERSON said:say/VBD/ROOT/5'
    assert entities(quotation.format("I")) == ["Vey", "Vey"]
    assert entities(quotation.format("He")) == [None, "Vey"]


def test_pleonastic_it_is_no_mention():
    assert resolved("It/PRP/nsubj/1 is:be/VBZ/ROOT/1 hard/JJ/acomp/1 to/TO/aux/4 say/VB/xcomp/1").is_empty()
    assert len(resolved("It/PRP/nsubj/1 is:be/VBZ/ROOT/1 hard/JJ/acomp/1")) == 1


def linked(*documents):
    parts = [parsed(*sentences, document_id=f"d{number}") for number, sentences in enumerate(documents)]
    inputs = Inputs({table: pl.concat(part[table] for part in parts) for table in parts[0].frames})
    return link_entities(Inputs(inputs.frames | mentions(inputs)))["name"].to_list()


def test_names_link_across_documents_when_only_one_fits():
    assert linked([left("Marta Vey")], [left("Vey")]) == ["Marta Vey"] * 2
    assert linked([left("Marta Vey")], [left("Tomas Vey")], [left("Vey")]) == ["Marta Vey", "Tomas Vey", "Vey"]
    assert linked([left("Marta Vey")], [left("Vey"), pronoun_left("He")]) == ["Marta Vey", "Vey", "Vey"]
    assert linked([left("LPA", "ORG")], [left("Lorn Port Authority", "ORG")]) == ["Lorn Port Authority"] * 2


def test_nothing_to_link():
    assert linked([]) == []


WORDS = ["Vey/NNP", "Marta/NNP", "Mr./NNP", "President/NNP", "mayor/NN", "he/PRP", "it/PRP", "I/PRP", "the/DT", "./NNP"]
DEPS = ["nsubj", "compound", "appos", "poss", "det", "dobj", "attr", "pobj"]


@st.composite
def trees(draw):
    order = draw(st.permutations(range(draw(st.integers(1, 8)))))
    heads = {token: draw(st.sampled_from(order[: place or 1])) for place, token in enumerate(order)}
    words, deps, types = (st.sampled_from(options) for options in (WORDS, DEPS, ["", "PERSON", "ORG"]))
    return " ".join(f"{draw(words)}/{draw(deps)}/{heads[token]}/{draw(types)}" for token in sorted(order))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(trees(), max_size=4))
def test_any_parse_gives_well_formed_chains(sentences):
    found = resolved(*sentences)
    chains = {}
    for row in found.iter_rows(named=True):
        assert row["mention_id"] not in chains
        assert row["start_token"] <= row["head"] < row["end_token"]
        assert row["chain_id"] == (chains[row["antecedent_id"]] if row["antecedent_id"] else row["mention_id"])
        chains[row["mention_id"]] = row["chain_id"]
    assert len(link_entities(Inputs(parsed(*sentences).frames | {"mentions": found}))) == found["entity"].count()


def test_a_possessive_before_the_subject_looks_ahead():
    speech = "In/IN/prep/4 her/PRP$/poss/2 speech/NN/pobj/0 Vey/NNP/nsubj/4/PERSON resigned/VBD/ROOT/4"
    assert entities(left("Marta Orl"), speech) == ["Marta Orl", "Vey", None, "Vey"]


def test_holders_of_different_offices_are_different_people():
    president, governor = left("Vey", title="President"), left("Tomas Vey", title="Gov.")
    assert entities(governor, president) == linked([governor], [president]) == ["Tomas Vey", "Vey"]


def test_a_nationality_is_no_part_of_a_name():
    assert entities(left("Chilean Marta Vey")) == ["Marta Vey"]
