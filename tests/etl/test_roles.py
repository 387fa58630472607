"""Role rules on explicit parses of invented sentences."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.parses import parsed
from themeflow.etl.annotate.roles import roles

CASES = {
    "passive": (
        "Vey/NNP/nsubjpass/2 was:be/VBD/auxpass/2 held:hold/VBN/ROOT/2 by/IN/agent/2 police/NNS/pobj/3",
        {"hold": {"ARG1": "Vey", "ARG0": "by police"}},
    ),
    "subject control": (
        "Vey/NNP/nsubj/1 tried:try/VBD/ROOT/1 to/TO/aux/3 sell/VB/xcomp/1 it/PRP/dobj/3",
        {"try": {"ARG0": "Vey", "ARG1": "to sell it"}, "sell": {"ARG0": "Vey", "ARG1": "it"}},
    ),
    "object control": (
        "Vey/NNP/nsubj/1 urged:urge/VBD/ROOT/1 crews/NNS/dobj/1 to/TO/aux/4 strike/VB/xcomp/1",
        {"urge": {"ARG0": "Vey", "ARG1": "crews", "ARG2": "to strike"}, "strike": {"ARG0": "crews"}},
    ),
    "raising": (
        "Vey/NNP/nsubj/1 seems:seem/VBZ/ROOT/1 to/TO/aux/3 agree/VB/xcomp/1",
        {"seem": {"ARG1": "Vey", "ARG2": "to agree"}, "agree": {"ARG0": "Vey"}},
    ),
    "relative clause": (
        "The/DT/det/1 pilot/NN/ROOT/1 who/WP/nsubj/3 quit/VBD/relcl/1",
        {"quit": {"ARG0": "The pilot"}},
    ),
    "object gap": (
        "The/DT/det/1 ship/NN/ROOT/1 Vey/NNP/nsubj/3 sold:sell/VBD/relcl/1",
        {"sell": {"ARG0": "Vey", "ARG1": "The ship"}},
    ),
    "stranded preposition": (
        "The/DT/det/1 hut/NN/ROOT/1 Vey/NNP/nsubj/3 slept:sleep/VBD/relcl/1 in/IN/prep/3",
        {"sleep": {"ARG0": "Vey", "ARGM-LOC": "The hut"}},
    ),
    "reduced clause": (
        "Ships/NNS/ROOT/0 built:build/VBN/acl/0 in/IN/prep/1 Orsa/NNP/pobj/2/GPE",
        {"build": {"ARG1": "Ships", "ARGM-LOC": "in Orsa"}},
    ),
    "shared subject and object": (
        "Vey/NNP/nsubj/1 buys:buy/VBZ/ROOT/1 and/CC/cc/1 sells:sell/VBZ/conj/1 ships/NNS/dobj/3",
        {"buy": {"ARG0": "Vey", "ARG1": "ships"}, "sell": {"ARG0": "Vey", "ARG1": "ships"}},
    ),
    "shared passive": (
        "Vey/NNP/nsubjpass/2 was:be/VBD/auxpass/2 tried:try/VBN/ROOT/2 and/CC/cc/2 fined:fine/VBN/conj/2",
        {"try": {"ARG1": "Vey"}, "fine": {"ARG1": "Vey"}},
    ),
    "particle": (
        "Crews/NNS/nsubj/1 called:call/VBD/ROOT/1 off/RP/prt/1 talks/NNS/dobj/1 Monday/NNP/npadvmod/1",
        {"call off": {"ARG0": "Crews", "ARG1": "talks", "ARGM-TMP": "Monday"}},
    ),
    "copula": ("Vey/NNP/nsubj/1 is:be/VBZ/ROOT/1 mayor/NN/attr/1", {"be": {"ARG1": "Vey", "ARG2": "mayor"}}),
    "unaccusative": (
        "It/PRP/nsubj/1 sank:sink/VBD/ROOT/1 because/IN/mark/4 pumps/NNS/nsubj/4 stopped:stop/VBD/advcl/1",
        {"sink": {"ARG1": "It", "ARGM-CAU": "because pumps stopped"}, "stop": {"ARG1": "pumps"}},
    ),
    "fronted report": (
        "Fares/NNS/nsubj/1 rose:rise/VBD/ccomp/4 ,/,/punct/4 Vey/NNP/nsubj/4 told:tell/VBD/ROOT/4 us/PRP/dobj/4",
        {"rise": {"ARG1": "Fares"}, "tell": {"ARG0": "Vey", "ARG1": "Fares rose", "ARG2": "us"}},
    ),
}


@pytest.mark.parametrize(("sentence", "expected"), CASES.values(), ids=CASES)
def test_arguments(sentence, expected):
    made = roles(parsed(sentence))
    lemmas = dict(made["predicates"].select("predicate_id", "lemma").iter_rows())
    found = {lemma: {} for lemma in lemmas.values()}
    for predicate, role, text in made["arguments"].select("predicate_id", "role", "text").iter_rows():
        found[lemmas[predicate]][role] = text
    assert found == expected


def test_negation_modality_and_nesting():
    made = roles(
        parsed(
            "Vey/NNP/nsubj/1 said:say/VBD/ROOT/1 crews/NNS/nsubj/5 wo/MD/aux/5 "
            "n't/RB/neg/5 sail/VB/ccomp/1 or/CC/cc/5 fish/VB/conj/5"
        )
    )
    assert made["predicates"].select("lemma", "negated", "modal", "parent_id").rows() == [
        ("say", False, None, None),
        ("sail", True, "will", "d-0-1"),
        ("fish", True, "will", "d-0-1"),
    ]


def test_an_empty_document_has_no_rows():
    assert all(frame.is_empty() for frame in roles(parsed()).values())


WORDS = st.sampled_from(["sell/VB", "sold/VBN", "be/VBZ", "tell/VBD", "ship/NN", "who/WP", "in/IN", "to/TO", ",/,"])
DEPS = st.sampled_from(
    ["nsubj", "dobj", "conj", "relcl", "acl", "xcomp", "ccomp", "prep", "pobj", "pcomp", "aux", "punct"]
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.data())
def test_any_tree_gives_spans_that_hold_their_head_and_not_their_verb(data):
    order = data.draw(st.permutations(range(data.draw(st.integers(1, 8)))))
    links = {
        i: f"{data.draw(DEPS)}/{data.draw(st.sampled_from(order[:n]))}" if n else f"ROOT/{i}"
        for n, i in enumerate(order)
    }
    made = roles(parsed(" ".join(f"{data.draw(WORDS)}/{links[i]}" for i in sorted(links))))
    rows = (
        made["arguments"]
        .join(made["predicates"], on="predicate_id")
        .select("start_token", "head", "end_token", "token")
    )
    for start, head, end, verb in rows.iter_rows():
        assert start <= head < end
        assert not start <= verb < end
