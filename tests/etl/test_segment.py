import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themeflow.etl.parse.sentences import MAX_SENTENCE_CHARS, sentence_spans
from themeflow.etl.parse.usable import has_clause, looks_like_prose, quotations


@pytest.mark.parametrize(
    "marked",
    [
        "Dr. Ana J. Brell met Gov. Oss at 9 a.m. Monday in St. Lenn. |She left.",
        "He flew to the U.S. |The U.S. Navy followed.",
        "Brell Inc. Chairman J. A. Oss quit on Jan. 5. |No. 2 stayed at Brell Inc. |But not for long.",
        '"It sank." |"Did it?" Brell asked. |"Yes!" |Nobody spoke.',
        "“It sank. |We swam,” he said. |(They had to.) |It cost $1.5 million.",
        "We waited ... Brell did not come . . . and left. |It rained.... |Then it stopped.",
        "The ferry sank.|The crew swam to example.com and Lenn.Org today.",
        "1. Close the port.\n|• Call a tug\n\n|What next\n\n|THE FERRY SANK. |MR. BRELL SWAM.",
        "The answer was no. |Brell fell ill. |Oss sat. |Lenn won.",
        "Cllr. Dray and Wg. Cdr. Oss paid Rs. 500, Ksh. 40 and Tk. 9. |Smt. Rao read para. 4 to Asst. Comm. Vey.",
        "It was sold by Brell Pvt. Ltd. |The buyer was Ana Ng. |Brell told the MPs. |Oss left.",
    ],
)
def test_boundaries(marked):
    text = marked.replace("|", "")
    assert [text[a:b] for a, b, _ in sentence_spans(text)] == [part.strip() for part in marked.split("|")]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.text(max_size=3) | st.sampled_from([". ", "The", "U.S.", '"', "\n", " ", "?", "..."])))
def test_sentences_hold_all_the_text_once(parts):
    text = "".join(parts)
    sentences = [text[a:b] for a, b, _ in sentence_spans(text)]
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)
    assert "".join("".join(sentences).split()) == "".join(text.split())


@pytest.mark.parametrize("unit", ["word ", "x", ".", "a. "])
def test_endless_text_is_cut(unit):
    spans = sentence_spans(unit * 50_000)
    assert max(b - a for a, b, _ in spans) <= MAX_SENTENCE_CHARS


@pytest.mark.parametrize(("left", "right"), ['""', "“”"])
def test_quotations_are_followed_across_sentences(left, right):
    text = (
        f"{left}It sank. We swam. It was cold,{right} he said. He called it {left}bad{right}.\n\n{left}Open.\n\nShut."
    )
    spans = sentence_spans(text)
    found = quotations(text, spans)
    assert [quotation.whole for quotation in found] == [False, False, False, True, False, True]
    quoted = [text[start + a : start + b] for (start, _, _), q in zip(spans, found, strict=True) for a, b in q.ranges]
    assert quoted == [f"{left}It sank.", "We swam.", f"It was cold,{right}", f"{left}bad{right}", f"{left}Open."]


@pytest.mark.parametrize(
    ("sentence", "prose"),
    [
        ("Hundreds were rescued.", True),
        ("40 people (all adults) were rescued.", True),
        ('"[We] swam ashore," he said.', True),
        ("THE FERRY SANK ON MONDAY.", True),
        ("Ferry sinks off Lenn", False),
        ("The ferry (which sank is old.", False),
        ("and then the ferry sank.", False),
        ("The owners said that the ferry...", False),
        ("Ana Brell: It sank at once.", False),
        ("Lenn 4 12 9 Orsay 3 11 7.", False),
    ],
)
def test_the_form_of_prose(sentence, prose):
    assert looks_like_prose(sentence) == prose


def test_single_marks_that_never_close_quote_nothing():
    text = "'A " * 5_000
    assert not any(quotation.ranges for quotation in quotations(text, sentence_spans(text)))


def test_a_clause_survives_a_wrong_tag():
    assert has_clause(["NNS", "VBN", "."], ["nsubj", "ROOT", "punct"])
    assert not has_clause(["DT", "NN", "."], ["det", "ROOT", "punct"])
