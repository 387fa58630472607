"""Words that lean on the sentence before. All people and events are invented."""

import pytest

from tests.parses import parsed
from themeflow.etl.language import leaning


def sentence(spelled):
    return parsed(spelled).documents[0].sentences[0]


@pytest.mark.parametrize(
    ("spelled", "marker", "connectives"),
    [
        ("However/RB/advmod/2 Vey/NNP/nsubj/2 left:leave/VBD/ROOT/2", "however", ["However"]),
        ("Vey/NNP/nsubj/2 also/RB/advmod/2 left:leave/VBD/ROOT/2", "also", ["also"]),
        ("Later/RB/advmod/2 she/PRP/nsubj/2 left:leave/VBD/ROOT/2", None, ["Later"]),
        ("So/RB/advmod/1 far/RB/advmod/3 nobody/NN/nsubj/3 left:leave/VBD/ROOT/3", None, []),
    ],
)
def test_every_marker_is_a_connective_but_not_the_reverse(spelled, marker, connectives):
    found = sentence(spelled)
    assert leaning.find_marker(found) == marker
    assert [found.text[start:end] for start, end in leaning.connectives(found)] == connectives


@pytest.mark.parametrize(
    ("verb", "idle"), [("spoke:speak", True), ("flew:fly", False), ("remained:remain", False), ("lived:live", False)]
)
def test_here_stays_with_a_verb_that_needs_a_place(verb, idle):
    found = sentence(f"Vey/NNP/nsubj/1 {verb}/VBD/ROOT/1 here/RB/advmod/1")
    assert leaning.is_idle_place(found, found.tokens[2]) is idle


def test_here_stays_when_it_is_joined_to_another_place():
    found = sentence("Vey/NNP/nsubj/1 spoke:speak/VBD/ROOT/1 here/RB/advmod/1 and/CC/cc/2 abroad/RB/conj/2")
    assert not leaning.is_idle_place(found, found.tokens[2])
