"""The cuts stage, on explicit parses of invented sentences."""

from datetime import date
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.parses import parsed
from themeflow.etl.annotate.cuts.stage import cuts
from themeflow.etl.annotate.times import times
from themeflow.etl.language.edits import Edit, apply_edits

THURSDAY = date(2031, 10, 16)
VEY = "Vey/NNP/nsubj/1/PERSON"


def rows(spelled, day=THURSDAY):
    inputs = parsed(spelled, date=day)
    inputs.frames.update(times(inputs))
    return inputs["sentences"]["text"][0], [row[2:] for row in cuts(inputs)["cuts"].rows()]


def required(spelled, day=THURSDAY, but="dated"):
    """The sentence after each required edit; None for one that bars it."""
    text, found = rows(spelled, day)
    found = [row for row in found if row[3] != but]
    return {None if row[2] is None else apply_edits(text, [Edit(*row[:4])]) for row in found if row[4]}


def trimmed(spelled):
    """The sentence after each set of optional cuts that do not overlap."""
    text, found = rows(spelled)
    edits = sorted(Edit(*row[:4]) for row in found if not row[4])
    subsets = (subset for size in range(1, len(edits) + 1) for subset in combinations(edits, size))
    return {apply_edits(text, s) for s in subsets if all(a.end <= b.start for a, b in combinations(s, 2))}


RESIGNED = f"{VEY} resigned:resign/VBD/ROOT/1 "
TUESDAY = "Tuesday/NNP/npadvmod/1/DATE"


@pytest.mark.parametrize(
    ("time", "expected"),
    [
        (TUESDAY, {"", " on Oct. 14"}),
        ("on/IN/prep/1 Tuesday/NNP/pobj/2/DATE", {"", " on Oct. 14"}),
        ("on/IN/prep/1 Tuesday/NNP/npadvmod/1/DATE", {"", " on Oct. 14"}),
        ("late/JJ/amod/4 Tuesday/NNP/compound/4 night/NN/npadvmod/1", {"", " on Oct. 14"}),
        ("two/CD/nummod/3 days/NNS/npadvmod/4 ago/RB/advmod/1", {"", " on Oct. 14"}),
        ("last/JJ/amod/3 month/NN/npadvmod/1", {" in September"}),
        ("late/RB/advmod/4 last/JJ/amod/4 year/NN/npadvmod/1", {" in late 2030"}),
        ("after/IN/prep/1 Tuesday/NNP/pobj/2", {" after Oct. 14"}),
        ("after/IN/prep/1 Tuesday/NNP/poss/5 's/POS/case/3 attack/NN/pobj/2", {" after the Oct. 14 attack"}),
        (
            "after/IN/prep/1 a/DT/det/5 Tuesday/NNP/compound/5 crash/NN/pobj/2",
            {" after a crash", " after an Oct. 14 crash"},
        ),
        ("until/IN/mark/1 last/JJ/amod/4 year/NN/npadvmod/1", {" until 2030"}),
        ("Friday/NNP/npadvmod/1", set()),
        ("last/JJ/amod/3 spring/NN/npadvmod/1", {""}),
        ("on/IN/prep/1 May/NNP/pobj/2/DATE 4/CD/nummod/3/DATE", {" on May 4"}),
    ],
)
def test_a_relative_time_is_dropped_or_dated(time, expected):
    assert required(f"{RESIGNED}{time} ././punct/1") == {f"Vey resigned{rest}." for rest in expected}


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        (TUESDAY, " on Oct. 14, 2031"),
        ("last/JJ/amod/3 month/NN/npadvmod/1", " in September 2031"),
        ("last/JJ/amod/3 year/NN/npadvmod/1", " in 2030"),
    ],
)
def test_each_date_is_offered_with_its_year_too(rest, expected):
    assert required(f"{RESIGNED}{rest} ././punct/1", but="date") == {f"Vey resigned{expected}."}


@pytest.mark.parametrize(
    ("adjective", "expected"),
    [
        ("disastrous", "the disastrous 2031 storm"),
        ("first", "2031's first storm"),
        ("severe", "the severe 2031 storm"),
        ("tropical", "the 2031 tropical storm"),
    ],
)
def test_a_date_reads_well_among_adjectives(adjective, expected):
    time = "after/IN/prep/1 this/DT/det/4 year/NN/poss/7 's/POS/case/4"
    spelled = f"{RESIGNED}{time} {adjective}/JJ/amod/7 storm/NN/pobj/2 ././punct/1"
    assert required(spelled) == {f"Vey resigned after {expected}."}


@pytest.mark.parametrize(
    "rest",
    [
        "in/IN/prep/1 Sunday/NNP/poss/5 's/POS/case/3 issue/NN/pobj/2",
        "before/IN/prep/1 Sunday/NNP/poss/5 's/POS/case/3 election/NN/pobj/2",
        "before/IN/prep/1 Sunday/NNP/pobj/2",
        "to/TO/aux/3 run/VB/advcl/1 Sunday/NNP/npadvmod/3",
        "over/IN/prep/1 talks:talk/NNS/pobj/2 starting:start/VBG/acl/3 Sunday/NNP/npadvmod/4",
        "Saturday/NNP/npadvmod/1",
    ],
)
def test_a_weekday_that_may_lie_on_either_side_is_left_as_it_is(rest):
    assert not required(f"{RESIGNED}{rest} ././punct/1")


def test_today_gets_no_date_where_it_means_nowadays():
    spelled = "Ferries/NNS/nsubj/1 carry/VBP/ROOT/1 cars/NNS/dobj/1 today/NN/npadvmod/1 ././punct/1"
    assert required(spelled) == {"Ferries carry cars."}


def test_an_undated_article_may_keep_or_lose_its_days_and_gets_no_dates():
    assert rows(f"{RESIGNED}{TUESDAY} ././punct/1", None)[1] == [(12, 20, "", "date", False)]


def test_a_day_that_is_parsed_as_the_subject_after_a_name_keeps_its_preposition():
    spelled = "Vey/NNP/compound/1/PERSON Tuesday/NNP/nsubj/2/DATE resigned:resign/VBD/ROOT/2 ././punct/2"
    assert required(spelled) == {"Vey resigned.", "Vey on Oct. 14 resigned."}


def test_a_participle_is_not_left_hanging_without_its_day():
    spelled = "A/DT/det/1 poll/NN/nsubj/4 released/VBN/acl/1 Tuesday/NNP/npadvmod/2 shocked/VBD/ROOT/4 ././punct/4"
    assert required(spelled) == {"A poll released on Oct. 14 shocked."}


def test_a_time_that_limits_a_negation_is_never_dropped():
    spelled = "Trains/NNS/nsubj/3 did/VBD/aux/3 not/RB/neg/3 run/VB/ROOT/3 Tuesday/NNP/npadvmod/3 ././punct/3"
    assert required(spelled) == {"Trains did not run on Oct. 14."}
    assert not rows(spelled, None)[1]
    assert required(spelled.replace("Tuesday/NNP", "yesterday/NN"), None) == {None}


def test_a_day_in_a_quotation_bars_the_sentence():
    quoted = "\"/``/punct/4 We/PRP/nsubj/4 left/VBD/ccomp/1 today/NN/npadvmod/4 \"/''/punct/4"
    assert required(f"{VEY} said:say/VBD/ROOT/1 {quoted} ././punct/1") == {None}


def test_a_connective_and_the_day_after_it_are_separate_edits():
    text, found = rows(
        "But/CC/cc/5 on/IN/prep/5 Tuesday/NNP/pobj/1 ,/,/punct/5 Vey/NNP/nsubj/5 left/VBD/ROOT/5 ././punct/5"
    )
    connective, *ways = (Edit(*row[:4]) for row in found if row[3] != "dated")
    assert {apply_edits(text, [connective, way]) for way in ways} == {"Vey left.", "on Oct. 14, Vey left."}


@pytest.mark.parametrize(
    ("spelled", "expected"),
    [
        ("Vey/NNP/nsubj/2 also/RB/advmod/2 left/VBD/ROOT/2 ././punct/2", {"Vey left."}),
        (f"{VEY} spoke:speak/VBD/ROOT/1 here/RB/advmod/1 ././punct/1", {"Vey spoke."}),
        (f"{VEY} lives:live/VBZ/ROOT/1 here/RB/advmod/1 ././punct/1", {None}),
        ("ORLEN/NNP/dep/3 --/:/punct/3 Vey/NNP/nsubj/3 left/VBD/ROOT/3 ././punct/3", {"Vey left."}),
        ("Still/JJ/amod/1 waters/NNS/nsubj/2 froze/VBD/ROOT/2 ././punct/2", set()),
        ("Earlier/RB/advmod/3 ,/,/punct/3 12/CD/nsubj/3/CARDINAL died/VBD/ROOT/3 ././punct/3", {None}),
    ],
)
def test_words_that_lean_on_the_article(spelled, expected):
    assert required(spelled) == expected


def test_neighbouring_asides_leave_no_stray_comma():
    assert trimmed(
        "Vey/NNP/nsubj/8/PERSON ,/,/punct/0 54/CD/appos/0 ,/,/punct/0 who/WP/nsubj/5 runs/VBZ/relcl/0 "
        "ferries/NNS/dobj/5 ,/,/punct/0 resigned/VBD/ROOT/8 ././punct/8"
    ) - {"Vey, 54, resigned.", "Vey, who runs ferries, resigned."} == {"Vey resigned."}


def test_an_aside_takes_both_its_dashes():
    assert trimmed(
        "Ferries/NNS/nsubj/5 --/:/punct/0 all/DT/advmod/3 old/JJ/amod/0 --/:/punct/0 sank/VBD/ROOT/5 ././punct/5"
    ) == {"Ferries sank."}


def test_a_clause_after_a_semicolon_may_go():
    assert trimmed("Rain/NN/nsubj/1 fell/VBD/ccomp/4 ;/:/punct/4 ports/NNS/nsubj/4 closed/VBD/ROOT/4 ././punct/4") == {
        "Rain fell."
    }


def reported(subject, verb, source):
    return trimmed(
        f"{subject}/NN/nsubj/1 {verb}/VBD/ccomp/5 sailors/NNS/dobj/1 ,/,/punct/5 {source}/NNS/nsubj/5 "
        "said:say/VBD/ROOT/5 ././punct/5"
    )


def test_only_a_neutral_source_of_a_plain_event_may_go():
    assert reported("Fire", "killed:kill", "police") == {"Fire killed sailors."}
    assert not reported("Vey", "killed:kill", "police")
    assert not reported("Fire", "killed:kill", "rebels:rebel")
    assert not reported("Vey", "cheated:cheat", "police")


def test_a_setting_that_says_who_is_meant_stays():
    assert not trimmed(
        f"{VEY} thanked/VBD/ROOT/1 sailors/NNS/dobj/1 who/WP/nsubj/4 served/VBD/relcl/2 in/IN/prep/4 "
        "Orlen/NNP/pobj/5/GPE ././punct/1"
    )


def test_a_verb_that_needs_more_is_not_left_bare():
    spelled = f"{VEY} {{}}/VBD/ROOT/1 after/IN/mark/4 rain/NN/nsubj/4 fell/VBD/advcl/1 ././punct/1"
    assert trimmed(spelled.format("resigned:resign")) == {"Vey resigned."}
    assert not trimmed(spelled.format("decided:decide"))


def test_the_antecedent_of_a_description_stays():
    spelled = (
        "After/IN/prep/5 a/DT/det/2 storm/NN/pobj/0 ,/,/punct/5 Vey/NNP/nsubj/5 studied/VBD/ROOT/5 the/DT/det/7 "
        "{}/NN/dobj/5 ././punct/5"
    )
    assert trimmed(spelled.format("port")) == {"Vey studied the port."}
    assert not trimmed(spelled.format("storm"))


PROTECTED = ("not", "never", "allegedly", "reportedly", "possibly", "nearly", "if", "unless", '"boldly"')


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from((*PROTECTED, "boldly", "boldly", "boldly")), min_size=2, max_size=2))
def test_no_set_of_cuts_takes_a_negation_hedge_condition_or_quotation(adverbs):
    spelled = ["Vey/NNP/nsubj/{root}/PERSON", ",/,/punct/0", "who/WP/nsubj/3", "sailed/VBD/relcl/0"]

    def modify(word, head):
        quote = [f'"/``/punct/{head}'] * word.startswith('"')
        spelled.extend([*quote, word.strip('"') + f"/RB/advmod/{head}", *quote])

    modify(adverbs[0], 3)
    root = len(spelled) + 1
    spelled += [",/,/punct/0", "resigned/VBD/ROOT/{root}", ",/,/punct/{root}", "leaving/VBG/advcl/{root}"]
    modify(adverbs[1], root + 2)
    results = trimmed(" ".join([*spelled, "././punct/{root}"]).format(root=root))
    assert len(results) == 2 ** adverbs.count("boldly") - 1
    for text in results:
        assert all(text.count(word) == adverbs.count(word) for word in PROTECTED)
        assert text.endswith(".")
        assert ",." not in text
