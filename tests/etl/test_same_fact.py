import numpy as np
import pytest

from themeflow.etl.language.claims import Claim, Count
from themeflow.etl.language.same_fact import backing, repeats_wording

ARREST = "Police arrested the captain of the ferry on suspicion of negligence."


def dead(value, latest=False):
    return [Count("dead", "dead (Kesh)", value, str(value), latest)]


@pytest.mark.parametrize(
    ("other", "supports"),
    [
        ("The ferry's captain was arrested by police, who suspect negligence.", True),
        ("Police arrested the ferry's captain for negligence, but did not name him.", True),
        ("Police have not arrested the captain of the ferry on suspicion of negligence.", False),
        ("Police haven't arrested the captain of the ferry on suspicion of negligence.", False),
        ("Police denied that they arrested the captain of the ferry for negligence.", False),
        ("Police may arrest the captain of the ferry on suspicion of negligence.", False),
        ("Police decided against arresting the ferry captain on suspicion of negligence.", False),
        ("Reports that police arrested the ferry captain on suspicion of negligence are untrue.", False),
        ("Nobody arrested the captain of the ferry on suspicion of negligence.", False),
        ("The inquiry ends unless police arrest the ferry captain on suspicion of negligence.", False),
        ("Police arrested a thief.", False),
    ],
)
def test_support_states_the_same_fact(other, supports):
    assert bool(backing(Claim(ARREST), Claim(other), ["arrest"])) == supports


def test_shared_words_without_a_shared_theme_are_not_enough():
    assert not backing(Claim(ARREST), Claim("Police cleared the ferry captain of negligence."), [])


def test_another_toll_is_no_support_but_a_rounded_one_is():
    shown = Claim("The ferry sank off Kesh, killing 54 people.", dead(54, latest=True))
    assert not backing(shown, Claim("The ferry sank off Kesh, killing 32 people.", dead(32)), ["sink"])
    assert not backing(shown, Claim("The ferry sank off Kesh, killing many people."), ["sink"])
    assert backing(shown, Claim("The ferry sank off Kesh, killing over 50 people.", dead(50, latest=True)), ["sink"])


def test_another_count_of_anything_is_no_support():
    shown = Claim("The navy sent 40 divers to the wreck.")
    assert backing(shown, Claim("40 divers were sent to the wreck by the navy."), ["send"])
    assert not backing(shown, Claim("12 divers were sent to the wreck by the navy."), ["send"])


def test_another_date_is_no_support():
    shown = Claim("The captain was arrested in Kesh on June 3.")
    assert backing(shown, Claim("Police in Kesh arrested the captain on June 3."), ["arrest"])
    assert not backing(shown, Claim("Police in Kesh arrested the captain on June 13."), ["arrest"])


def test_an_afterthought_needs_no_support_but_must_not_be_contradicted():
    shown = Claim(ARREST.replace(".", ", saying that 54 had drowned."), dead(54))
    assert backing(shown, Claim(ARREST), ["arrest"])
    assert not backing(shown, Claim(ARREST.replace(".", ", saying that 32 had drowned."), dead(32)), ["arrest"])


def test_wording_repeats_from_half_the_words_and_four_of_them():
    shared, words, repeats = [4, 4, 3, 3], [8, 9, 4, 3], [True, False, False, True]
    assert list(map(repeats_wording, shared, words)) == repeats
    assert repeats_wording(np.array(shared), np.array(words)).tolist() == repeats
