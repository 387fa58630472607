"""The reading measures, on texts about invented events."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import kendalltau

from themeflow.errors import ThemeflowError
from themeflow.eval.reading import KINDS, Fault, find_faults, kendall_tau, measure_reading
from themeflow.eval.reading.analysis import analyse, split_sentences
from themeflow.eval.reading.faults import faults_of
from themeflow.eval.reading.grid import TRANSITIONS, grid_row, transition_shares

RAIN = "Heavy rain flooded two villages on Monday."
STRIKE = [
    "Dockers in Belmora began a strike over pay on Monday.",
    "The dockers blocked a container terminal with trucks.",
    "The terminal handles most grain exports.",
    "Grain exports have fallen sharply since then.",
]
FAULTS = {
    "He refused to resign.": Fault("pronouns", 0, "He"),
    f"{RAIN} She denied taking bribes.": Fault("pronouns", 1, "She"),
    f"{RAIN} However, bank profits rose.": Fault("connectives", 1, "however"),
    f"{RAIN} Kovalenko said that taxes would rise.": Fault("surnames", 1, "Kovalenko"),
    f"{RAIN} The attack killed four soldiers.": Fault("descriptions", 1, "The attack"),
    f"{RAIN} Rescuers carried food to": Fault("fragments", 1, "Rescuers carried food to"),
    f'{RAIN} "Nobody expected so much water.': Fault("quotes", 1, '"Nobody expected so much water.'),
    f"{RAIN} Photographs are at www.example.org today.": Fault("furniture", 1, "www.example.org"),
    f'{RAIN} Nobody expected so much water."': Fault("quotes", 1, 'Nobody expected so much water."'),
    f"{RAIN} {RAIN}": Fault("repeats", 1, RAIN),
}
SOUND = [
    "Hurricane Odile struck the coast of Belmora on March 4, killing 31 people and leaving thousands homeless. "
    "The storm destroyed two bridges and cut power to 200,000 homes. President Maria Kovalenko declared a state of "
    "emergency on March 5. Kovalenko said that rebuilding would take years, and she asked for foreign aid.\n\n"
    "Aid began to arrive the next day. However, relief workers said that little of the aid had reached remote "
    "villages. They blamed flooded roads and a shortage of helicopters. By the end of the month, the death toll had "
    "risen to 58.",
    "A car bomb exploded outside a court in Belmora on Sept. 12, wounding nine people. The blast shattered windows "
    "across the city. No group claimed responsibility for the attack.\n\nPolice arrested a mechanic, Daniel Orlov, "
    'two days later. Mr. Orlov denied the charges. "I was at home," he said. His lawyer called the arrest a mistake. '
    "It is not clear when a trial will begin.",
    "Norvik Motors Inc. agreed on Jan. 8 to buy Talden Batteries for $2.1 billion. The deal would make the company "
    "the largest maker of electric buses in Europe. Its chief executive, Anna Lindqvist, promised that no factory "
    "would close. But unions fear that Norvik will cut 900 jobs. They plan to strike in the spring.\n\n"
    "Regulators approved the purchase in June. Lindqvist welcomed the decision.",
    "Typhoon Mira hit Belmora on Friday. The storm sank a ferry. The vessel was carrying 80 passengers.",
    "An earthquake struck northern Belmora on May 2. The quake killed 40 people. The disaster also closed schools. "
    "Most of the victims were farmers.",
    'Mayor Ida Brandt said, "We will rebuild. Nobody will be left behind." She promised new homes.',
]


@pytest.fixture(scope="module")
def analysed():
    texts = [*FAULTS, *SOUND, " ".join(STRIKE)]
    return dict(zip(texts, analyse(texts), strict=True))


@pytest.mark.parametrize("text", FAULTS, ids=[fault.kind for fault in FAULTS.values()])
def test_a_fault_is_found_with_its_wording(analysed, text):
    assert faults_of(analysed[text]) == [FAULTS[text]]


def test_every_kind_has_a_case():
    assert {fault.kind for fault in FAULTS.values()} == set(KINDS)


@pytest.mark.parametrize("text", SOUND, ids=lambda text: text[:16])
def test_sound_writing_raises_no_unknown_alarm(analysed, text):
    # A contrast that turns on meaning alone ("promised ... But unions fear") is a documented false alarm.
    assert [fault for fault in faults_of(analysed[text]) if fault != Fault("connectives", 3, "but")] == []


def test_an_antecedent_must_come_first():
    first, second = "Mayor Ida Brandt opened a school.", "She thanked local builders."
    assert find_faults(f"{first} {second}") == []
    assert find_faults(f"{second} {first}") == [Fault("pronouns", 0, "She")]


def test_layout_and_tokenized_punctuation_do_not_change_the_sentences():
    expected = ['"It is over," Ida Brandt said.', "Crowds went home."]
    assert split_sentences("`` It is over , '' Ida Brandt\nsaid .\n\nCrowds went home .") == expected
    assert split_sentences(" ".join(expected)) == expected


def test_the_grid_follows_a_noun_from_role_to_role(analysed):
    rows = [grid_row(sentence) for sentence in analysed[" ".join(STRIKE)]]
    assert [row.get("terminal", "-") for row in rows] == ["-", "O", "S", "-"]
    shares = dict(zip(TRANSITIONS, transition_shares([{"a": "S", "b": "O"}, {"a": "S", "c": "X"}]), strict=True))
    assert {name: share for name, share in shares.items() if share} == dict.fromkeys(("SS", "O-", "-X"), 1 / 3)


def test_a_story_in_order_beats_its_shuffle():
    ordered, shuffled = measure_reading([" ".join(STRIKE), " ".join(STRIKE[i] for i in (2, 0, 3, 1))])
    for measure in ("reading", "clarity", "discourse", "entity_grid"):
        assert ordered[measure] > shuffled[measure], measure


def test_faults_are_rates_and_repetition_lowers_the_score():
    once, twice = measure_reading([RAIN, f"{RAIN} {RAIN}"])
    assert (once["repeats"], once["repetition"]) == (0, 0)
    assert twice["repeats"] == pytest.approx(100 / 14)
    assert twice["repetition"] > 0
    assert twice["reading"] < once["reading"]


def test_a_score_does_not_depend_on_the_other_summaries():
    assert measure_reading([SOUND[1], SOUND[0], SOUND[2]])[1] == measure_reading([SOUND[0]])[0]


def test_texts_without_words_rate_lowest():
    assert measure_reading([]) == []
    assert [row["reading"] for row in measure_reading(["", " \n", "?!"])] == [1, 1, 1]
    assert find_faults("") == []


@given(st.integers(2, 12).flatmap(lambda size: st.permutations(range(size))))
def test_kendall_tau_agrees_with_scipy_and_changes_sign_on_reversal(order):
    reference = sorted(order)
    tau = kendall_tau(order, reference)
    assert tau == pytest.approx(kendalltau(order, reference).statistic)
    assert kendall_tau(reference, order) == pytest.approx(tau)
    assert kendall_tau(order[::-1], reference) == pytest.approx(-tau)


def test_kendall_tau_compares_shared_items_and_refuses_repeats():
    assert kendall_tau("cxba", "abcy") == -1
    assert kendall_tau("a", "ab") == 1
    with pytest.raises(ThemeflowError, match="once"):
        kendall_tau("aab", "ab")
