"""Steps 1 to 3 of theme discovery, on invented sentences."""

import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.parses import parsed
from themeflow.graph.themes.candidates import candidates
from themeflow.graph.themes.clustering import cluster, shipped_scorer
from themeflow.graph.themes.identity import Identity, by_person
from themeflow.graph.themes.propositions import propositions
from themeflow.graph.themes.relatives import relatives
from themeflow.workspace.stages import with_required

ARRESTED = "Police/NNS/nsubj/1 arrested:arrest/VBD/ROOT/1 Vey/NNP/dobj/1/PERSON"
PLACED = "Vey/NNP/nsubjpass/2/PERSON was:be/VBD/auxpass/2 placed:place/VBN/ROOT/2 under/IN/prep/2 arrest/NN/pobj/3"
GROUNDED = (
    "Vey/NNP/nsubjpass/2/PERSON was:be/VBD/auxpass/2 arrested:arrest/VBN/ROOT/2 in/IN/prep/2 "
    "Tessaly/NNP/pobj/3/GPE yesterday/NN/npadvmod/2/DATE"
)
OTHER = "Police/NNS/nsubj/1 arrested:arrest/VBD/ROOT/1 Karvan/NNP/dobj/1/PERSON"
UNNAMED = "Police/NNS/nsubj/1 arrested:arrest/VBD/ROOT/1 suspects:suspect/NNS/dobj/1"
RELEASED = "Police/NNS/nsubj/1 released:release/VBD/ROOT/1 Vey/NNP/dobj/1/PERSON"
DENIED = "Police/NNS/nsubj/3 did:do/VBD/aux/3 n't:not/RB/neg/3 arrest/VB/ROOT/3 Vey/NNP/dobj/3/PERSON"
REFUSED = "Police/NNS/nsubj/1 refused:refuse/VBD/ROOT/1 to/TO/aux/3 arrest/VB/xcomp/1 Vey/NNP/dobj/3/PERSON"
SAID = "Officials:official/NNS/nsubj/1 said:say/VBD/ROOT/1 dams:dam/NNS/nsubj/3 leak/VBP/ccomp/1"
BOUGHT = "Norvane/NNP/nsubj/1/ORG bought:buy/VBD/ROOT/1 Sellco/NNP/dobj/1/ORG"
PURCHASED = "Norvane/NNP/nsubj/1/ORG purchased:purchase/VBD/ROOT/1 Sellco/NNP/dobj/1/ORG"
REVERSED = "Sellco/NNP/nsubj/1/ORG bought:buy/VBD/ROOT/1 Norvane/NNP/dobj/1/ORG"


def analysed(*sentences):
    inputs = parsed(*sentences, date=datetime.date(2031, 3, 5))
    for stage in with_required(["theme_clusters"])[1:]:
        inputs.frames.update(stage.run(inputs))
    return inputs


def themes(*sentences):
    return analysed(*sentences)["theme_clusters"]


@pytest.mark.parametrize(("a", "b"), [(ARRESTED, PLACED), (ARRESTED, GROUNDED), (BOUGHT, PURCHASED)])
def test_paraphrases_make_one_theme(a, b):
    assert themes(a, b).height == 1


@pytest.mark.parametrize(("a", "b"), [(ARRESTED, OTHER), (ARRESTED, RELEASED), (BOUGHT, REVERSED)])
def test_another_participant_or_event_is_another_theme(a, b):
    assert set(themes(a, b)["frequency"]) == {1}


def test_words_that_are_used_alike_are_related_unless_they_are_opposed():
    related = relatives(["blaze", "fire", "win", "lose", "zzorl"], {})
    assert related == {"blaze": ["fire"], "fire": ["blaze"], "win": [], "lose": [], "zzorl": []}


@pytest.mark.parametrize(("nameless", "apart"), [(2, True), (9, False)])
def test_one_name_among_many_mentions_does_not_speak_for_them(nameless, apart):
    vey, karvan, other = (Identity.of(each) for each in propositions(analysed(ARRESTED, OTHER, UNNAMED)))
    for _ in range(nameless):
        vey.absorb(other)
    assert vey.excludes(karvan) == karvan.excludes(vey) == apart


def test_another_person_s_event_leaves_a_large_theme():
    karvan, *rest = propositions(analysed(OTHER, ARRESTED, GROUNDED, *[UNNAMED] * 9))
    assert by_person([karvan, *rest]) == [rest, [karvan]]


def test_reports_do_not_count_as_events():
    found = themes(SAID, SAID).select("predicate", "frequency", "substantive").rows()
    assert sorted(found) == [("leak", 2, True), ("say", 2, False)]


def test_a_doer_is_no_event():
    seized = "Governments:government/NNS/nsubj/1 fined:fine/VBD/ROOT/1 operators:operator/NNS/dobj/1"
    assert themes(seized)["predicate"].to_list() == ["fine"]


def test_a_theme_gathers_its_arguments_time_and_place():
    inputs = analysed(ARRESTED, PLACED, GROUNDED)
    assert inputs["theme_clusters"].select("predicate", "time", "place").rows() == [
        ("arrest", "2031-03-04", "in Tessaly")
    ]
    arguments = set(inputs["theme_arguments"].select("role", "lemma", "appearances").rows())
    assert {("ARG1", "vey", 4), ("ARG0", "police", 1), ("ARGM-LOC", "tessaly", 1)} <= arguments


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        (PLACED, "Vey was placed under arrest"),
        (DENIED, "Police didn't arrest Vey"),
        (REFUSED, "Police refused to arrest Vey"),
    ],
)
def test_labels_keep_idioms_and_denials(sentence, label):
    assert themes(sentence).filter("substantive")["label"].to_list() == [label]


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
