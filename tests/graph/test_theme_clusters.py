"""Steps 1 to 3 of theme discovery, on invented sentences."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.parses import parsed
from themeflow.graph.themes.clustering import candidates, cluster, shipped_scorer
from themeflow.graph.themes.propositions import propositions
from themeflow.workspace.stages import STAGES

ARRESTED = "Police/NNS/nsubj/1 arrested:arrest/VBD/ROOT/1 Vey/NNP/dobj/1/PERSON"
PLACED = "Vey/NNP/nsubjpass/2/PERSON was:be/VBD/auxpass/2 placed:place/VBN/ROOT/2 under/IN/prep/2 arrest/NN/pobj/3"
GROUNDED = (
    "Vey/NNP/nsubjpass/2/PERSON was:be/VBD/auxpass/2 arrested:arrest/VBN/ROOT/2 in/IN/prep/2 "
    "Tessaly/NNP/pobj/3/GPE yesterday/NN/npadvmod/2/DATE"
)
OTHER = "Police/NNS/nsubj/1 arrested:arrest/VBD/ROOT/1 Karvan/NNP/dobj/1/PERSON"
RELEASED = "Police/NNS/nsubj/1 released:release/VBD/ROOT/1 Vey/NNP/dobj/1/PERSON"
DENIED = "Police/NNS/nsubj/3 did:do/VBD/aux/3 n't:not/RB/neg/3 arrest/VB/ROOT/3 Vey/NNP/dobj/3/PERSON"
REFUSED = "Police/NNS/nsubj/1 refused:refuse/VBD/ROOT/1 to/TO/aux/3 arrest/VB/xcomp/1 Vey/NNP/dobj/3/PERSON"
SAID = "Officials:official/NNS/nsubj/1 said:say/VBD/ROOT/1 dams:dam/NNS/nsubj/3 leak/VBP/ccomp/1"
BOUGHT = "Norvane/NNP/nsubj/1/ORG bought:buy/VBD/ROOT/1 Sellco/NNP/dobj/1/ORG"
PURCHASED = "Norvane/NNP/nsubj/1/ORG purchased:purchase/VBD/ROOT/1 Sellco/NNP/dobj/1/ORG"
REVERSED = "Sellco/NNP/nsubj/1/ORG bought:buy/VBD/ROOT/1 Norvane/NNP/dobj/1/ORG"


def analysed(*sentences):
    inputs = parsed(*sentences, date=datetime.date(2031, 3, 5))
    for stage in ("roles", "times", "mentions", "event_words", "theme_clusters"):
        inputs.frames.update(STAGES[stage].run(inputs))
    return inputs


def themes(*sentences):
    return analysed(*sentences)["theme_clusters"]


@pytest.mark.parametrize(("a", "b"), [(ARRESTED, PLACED), (ARRESTED, GROUNDED), (BOUGHT, PURCHASED)])
def test_paraphrases_make_one_theme(a, b):
    assert themes(a, b).height == 1


@pytest.mark.parametrize(("a", "b"), [(ARRESTED, OTHER), (ARRESTED, RELEASED), (BOUGHT, REVERSED)])
def test_another_participant_or_event_is_another_theme(a, b):
    assert set(themes(a, b)["frequency"]) == {1}


def test_reports_neither_cluster_nor_count_as_events():
    found = themes(SAID, SAID).select("predicate", "frequency", "substantive").rows()
    assert sorted(found) == [("leak", 2, True), ("say", 1, False), ("say", 1, False)]


def test_a_theme_gathers_its_arguments_time_and_place():
    inputs = analysed(ARRESTED, PLACED, GROUNDED)
    assert inputs["theme_clusters"].select("predicate", "label", "time", "place").rows() == [
        ("arrest", "Police arrested Vey", "2031-03-04", "in Tessaly")
    ]
    arguments = set(inputs["theme_arguments"].select("role", "lemma", "appearances").rows())
    assert {("ARG1", "vey", 4), ("ARG0", "police", 1), ("ARGM-LOC", "tessaly", 1)} <= arguments


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        (PLACED, "Vey was placed under arrest"),
        (DENIED, "Police did not arrest Vey"),
        (REFUSED, "Police refused to arrest Vey"),
    ],
)
def test_labels_keep_idioms_and_denials(sentence, label):
    assert themes(sentence).filter(predicate="arrest")["label"].to_list() == [label]


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        (
            "Vey/NNP/nsubj/3/PERSON 's:be/VBZ/auxpass/3 been:be/VBN/aux/3 drawing:draw/VBG/ROOT/3",
            "Vey has been drawing",
        ),
        (
            "Vey/NNP/nsubj/1/PERSON hopes:hope/VBZ/ROOT/1 to/TO/aux/3 rest/VB/xcomp/1 and/CC/cc/3 paint/VB/conj/3",
            "Vey hopes to paint",
        ),
        (
            "It/PRP/nsubj/1 is:be/VBZ/ROOT/1 rare/JJ/acomp/1 to/TO/aux/4 see/VB/xcomp/1 otters:otter/NNS/dobj/4",
            "It is rare to see otters",
        ),
        (
            "Hotels:hotel/NNS/nsubjpass/3 there/EX/expl/3 were:be/VBD/auxpass/3 flooded:flood/VBN/ROOT/3",
            "Hotels were flooded",
        ),
    ],
)
def test_labels_keep_the_words_that_make_them_grammatical(sentence, label):
    assert label in themes(sentence)["label"].to_list()


def test_a_label_does_not_assert_a_rejected_alternative():
    chose = "Vey/NNP/nsubj/1 chose:choose/VBD/ROOT/1 to/TO/aux/3 rest/VB/xcomp/1 rather/RB/advmod/5 than/IN/cc/3"
    labels = themes(f"{chose} paint/VB/conj/3")["label"].to_list()
    assert "Vey chose to rest" in labels
    assert "Vey chose to paint" not in labels


def test_a_label_names_what_a_pronoun_stands_for():
    named = "Ilse/NNP/compound/1/PERSON Karvan/NNP/nsubj/2/PERSON spoke:speak/VBD/ROOT/2"
    assert "Ilse Karvan resigned" in themes(named, "She/PRP/nsubj/1 resigned:resign/VBD/ROOT/1")["label"]


def test_comparisons_grow_no_faster_than_the_collection():
    found = propositions(analysed(*[ARRESTED] * 200))
    for habits in (None, shipped_scorer().habits):
        left, _ = candidates(found, [[number] for number in range(200)], habits)
        assert 0 < len(left) <= 8 * 200


@given(st.lists(st.sampled_from([ARRESTED, PLACED, OTHER, DENIED, REFUSED, SAID, BOUGHT]), min_size=1, max_size=5))
def test_clusters_partition_the_mentions_and_never_mix_two_people(sentences):
    inputs = analysed(*sentences)
    found = propositions(inputs)
    clusters = cluster(found, inputs.documents, shipped_scorer())
    assert sorted(each.id for members in clusters for each in members) == sorted(each.id for each in found)
    assert not any({"vey", "karvan"} <= {word for each in members for word in each.words} for members in clusters)
