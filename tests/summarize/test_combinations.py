import pytest
from hypothesis import given
from hypothesis import strategies as st

from themeflow import Edit, UsageError
from themeflow.etl.language.edits import apply_edits
from themeflow.summarize.papers.themes.staged import fill_budget
from themeflow.summarize.registry import find_method
from themeflow.types import Budget

TABLE_VI = {
    "em1+cm0": 1, "em1+cm1": 9, "em2+cm0": 3, "em2+cm1": 11, "em3+cm0": 5, "em3+cm1": 13, "em4+cm0": 7, "em4+cm1": 15,
    "em5+cm0": 17, "em5+cm1": 25, "em5+cm2": 33, "em6+cm0": 21, "em6+cm1": 29, "em6+cm2": 37,
}  # fmt: skip


def test_the_numbers_are_those_of_table_vi():
    assert {parts: find_method(f"{parts}+om1").name for parts in TABLE_VI} == {
        p: f"mds{n}" for p, n in TABLE_VI.items()
    }
    assert find_method("em6+cm2+om4").name == "mds40"


@pytest.mark.parametrize("name", ["EM6 + CM2 + OM1", "om1+em6+cm2", "em6+cm2", "MDS37"])
def test_a_combination_may_be_typed_loosely(name):
    assert find_method(name).name == "mds37"


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("em1+cm2+om1", "cm2 works on the themes .* em1 chooses by topic signatures"),
        ("em4+om3", "om3 works on the themes"),
        ("cm1+om1", "add an extractor"),
        ("em1+em2", "one extractor"),
        ("em7", "no extractor em7"),
        ("gflow+om1", "'gflow' is not a part"),
        ("mds41", "Unknown method"),
    ],
)
def test_a_combination_that_cannot_work_says_why(name, reason):
    with pytest.raises(UsageError, match=reason):
        find_method(name)


def test_edits_apply_in_any_order_but_may_not_overlap():
    edits = [Edit(14, 22, "", "date"), Edit(0, 3, "Karvan", "name")]
    assert apply_edits("She shut Orlen Tuesday.", edits) == "Karvan shut Orlen."
    with pytest.raises(ValueError, match="overlaps"):
        apply_edits("She shut Orlen.", [Edit(0, 5, "", "a"), Edit(4, 6, "", "b")])


def whole(row, earlier):
    return ()


def no_repeats(row):
    return ()


def test_a_repeat_is_passed_over():
    repeats = {0: [1], 1: [0], 2: []}
    assert list(fill_budget([0, 1, 2], ["a b", "a c", "d e"], repeats.get, whole, Budget(4))) == [0, 2]


def test_words_that_compression_saves_get_used():
    texts = ["a b c", "d e f", "g h i"]
    assert len(fill_budget([0, 1, 2], texts, no_repeats, whole, Budget(6))) == 2
    assert len(fill_budget([0, 1, 2], texts, no_repeats, lambda *_: [Edit(3, 5, "", "word")], Budget(6))) == 3


@given(st.lists(st.integers(1, 30), min_size=1, max_size=60), st.integers(1, 60))
def test_the_budget_holds_and_something_is_chosen_whenever_anything_fits(lengths, limit):
    texts = [f"s{row} " * length for row, length in enumerate(lengths)]
    chosen = fill_budget(range(len(texts)), texts, no_repeats, whole, Budget(limit))
    assert sum(lengths[row] for row in chosen) <= limit
    assert bool(chosen) == (min(lengths) <= limit)
