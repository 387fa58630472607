import pytest

from tests.parses import parsed
from themeflow.etl.annotate.cuts.deletion import deletion_edits
from themeflow.etl.language.edits import apply_edits

APPOSITION = "Vey/NNP/nsubj/5 ,/,/punct/0 the/DT/det/3 mayor/NN/appos/0 ,/,/punct/0 left/VBD/ROOT/5 ././punct/5"
FRONTED = (
    "When/WRB/advmod/2 we/PRP/nsubj/2 met/VBD/advcl/9 Vey/NNP/dobj/2 ,/,/punct/3 the/DT/det/6 mayor/NN/appos/3 "
    ",/,/punct/9 she/PRP/nsubj/9 left/VBD/ROOT/9 ././punct/9"
)
ARTICLE = "It/PRP/nsubj/1 took/VBD/ROOT/1 {}/DT/det/4 {}/JJ/amod/4 {}/NN/dobj/1 ././punct/1"
QUOTED = (
    'Vey/NNP/nsubj/1 left/VBD/ROOT/1 ,/,/punct/1 saying/VBG/advcl/1 "/``/punct/3 enough/JJ/dobj/3 ././punct/1 '
    '"/``/punct/1'
)
SAID = (
    '"/``/punct/6 We/PRP/nsubj/2 won/VBD/ccomp/6 ,/,/punct/6 "/``/punct/6 Vey/NNP/nsubj/6 said/VBD/ROOT/6 ././punct/6'
)


@pytest.mark.parametrize(
    ("spelled", "deleted", "expected"),
    [
        (APPOSITION, {2, 3}, "Vey left."),
        (APPOSITION, set(), "Vey, the mayor, left."),
        (
            "Vey/NNP/nsubj/1 sailed/VBD/ROOT/1 --/:/punct/1 alone/RB/advmod/1 --/:/punct/1 and/CC/cc/1 won/VBD/conj/1",
            {3},
            "Vey sailed and won",
        ),
        (FRONTED, {5, 6}, "When we met Vey, she left."),
        (FRONTED, range(7), "She left."),
        (ARTICLE.format("a", "whole", "hour"), {3}, "It took an hour."),
        (ARTICLE.format("an", "entire", "union"), {3}, "It took a union."),
        (ARTICLE.format("a", "senior", "FBI"), {3}, "It took an FBI."),
        ("And/CC/cc/4 a/DT/det/3 big/JJ/amod/3 oak/NN/nsubj/4 fell/VBD/ROOT/4 ././punct/4", {0, 2}, "An oak fell."),
        (QUOTED, {3, 5}, "Vey left."),
        (SAID, {5, 6}, '"We won."'),
        (
            "Vey/NNP/nsubj/1 left/VBD/ROOT/1 Orlen/NNP/dobj/1 at/IN/prep/1 9/CD/nummod/5 a.m./NN/pobj/3",
            {3, 4, 5},
            "Vey left Orlen.",
        ),
        (
            "Vey/NNP/nsubj/1 left/VBD/ROOT/1 the/DT/det/3 U.S./NNP/dobj/1 today/NN/npadvmod/1 ././punct/1",
            {4},
            "Vey left the U.S.",
        ),
        (
            "But/CC/cc/5 on/IN/prep/5 Monday/NNP/pobj/1 ,/,/punct/5 Vey/NNP/nsubj/5 left/VBD/ROOT/5 ././punct/5",
            {1, 2},
            "But Vey left.",
        ),
    ],
)
def test_deleting_words_leaves_a_clean_sentence(spelled, deleted, expected):
    sentence = parsed(spelled).documents[0].sentences[0]
    assert apply_edits(sentence.text, deletion_edits(sentence, deleted, "word")) == expected


def test_a_sentence_cannot_lose_every_word():
    with pytest.raises(ValueError, match="all of its words"):
        deletion_edits(parsed(APPOSITION).documents[0].sentences[0], range(7), "word")
