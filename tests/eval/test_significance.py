import numpy as np
import pytest

from themeflow.errors import ThemeflowError
from themeflow.eval.significance import PairedResult, bootstrap_interval, paired_test, sign_test


def test_the_interval_is_seeded_and_near_the_normal_one():
    values = np.random.default_rng(1).normal(size=200)
    margin = 1.96 * values.std() / 200**0.5
    assert bootstrap_interval(values) == pytest.approx((values.mean() - margin, values.mean() + margin), abs=0.01)
    assert bootstrap_interval(values) == bootstrap_interval(values[::-1]) != bootstrap_interval(values, seed=1)


def test_few_topics_get_an_exact_p_value():
    assert paired_test([2, 3, 4], [1, 1, 1]).p_value == 0.25
    assert paired_test([1], [0]) == PairedResult(1, 1, 1, 1)
    assert paired_test([0.3] * 40, [0.3] * 40) == PairedResult(0, 0, 0, 1)


def test_equal_gaps_give_the_sign_tests_p_value():
    a, b = [0.1] * 20 + [0] * 10, [0] * 20 + [0.1] * 10
    assert paired_test(a, b).p_value == paired_test(b, a).p_value == pytest.approx(sign_test(20, 10), abs=0.01)


def test_the_sign_test_is_two_sided():
    assert sign_test(9, 1) == sign_test(1, 9) == 22 / 1024
    assert sign_test(0, 0) == sign_test(600, 600) == 1


@pytest.mark.parametrize(("a", "b"), [([], []), ([1], [1, 2]), ([float("nan")], [1])])
def test_unusable_scores_are_refused(a, b):
    with pytest.raises(ThemeflowError):
        paired_test(a, b)
