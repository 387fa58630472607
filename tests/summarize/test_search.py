from dataclasses import replace
from itertools import combinations, pairwise, permutations

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from themeflow import Edit
from themeflow.etl.language.edits import apply_edits
from themeflow.etl.topics.concepts.coverage import chances_of_use, find_uses
from themeflow.summarize.default.search import Problem, search
from themeflow.summarize.default.wordings import Cues, Need, Source, verbatim_wordings, wordings_of

TEXT = "But Vey closed the old bridge over the Orlen river to all traffic on Monday, angering drivers."
VEY = Cues(frozenset({"marta vei"}))


def edit(old, new, kind):
    return Edit(TEXT.index(old), TEXT.index(old) + len(old), new, kind)


SOURCE = Source(
    TEXT,
    optional=[edit(", angering drivers", "", "clause")],
    required=[edit("But ", "", "connective"), edit(" on Monday", "", "date"), edit("Monday", "March 4", "date")],
    needs=[Need(4, 7, "name", VEY, False, "mayor Marta Vey", None)],
)


def listed(source, recurs=True):
    return {wording.text: wording for wording in wordings_of(source, len, lambda cues: recurs)}


def test_wordings_combine_cuts_dates_and_names():
    wordings = listed(SOURCE)
    assert len(wordings) == 8
    first = wordings["Mayor Marta Vey closed the old bridge over the Orlen river to all traffic on March 4."]
    later = wordings["Vey closed the old bridge over the Orlen river to all traffic, angering drivers."]
    assert (first.after, first.before, later.after, later.before) == ((), (VEY,), (VEY,), ())
    assert all(apply_edits(TEXT, wording.edits) == text for text, wording in wordings.items())


def test_a_barred_span_leaves_only_the_wordings_that_cut_it():
    barred = replace(SOURCE, barred=[(TEXT.index("drivers"), len(TEXT) - 1)])
    assert {"drivers" in text for text in listed(barred)} == {False}
    assert not list(verbatim_wordings(barred))


def test_a_name_that_nothing_else_introduces_is_given_in_full():
    assert all(text.startswith("Mayor Marta Vey") for text in listed(SOURCE, recurs=False))


def test_a_year_after_a_day_takes_a_closing_comma_only_before_a_word():
    text = "The council of Orlen closed the old bridge over the river Monday after a storm."
    day, storm = text.index("Monday"), text.index(" after")
    source = Source(text, [Edit(storm, len(text) - 1, "", "clause")], [Edit(day, storm, "on March 4, 2031", "dated")])
    assert {text.partition("river ")[2] for text in listed(source)} == {
        "on March 4, 2031, after a storm.",
        "on March 4, 2031.",
    }


def test_a_verbatim_sentence_keeps_its_needs():
    [wording] = verbatim_wordings(SOURCE)
    assert (wording.text, wording.edits, wording.after, wording.continues) == (TEXT, (), (VEY,), True)


def test_uses_count_repeats_and_never_pair_across_wordings():
    uses = find_uses(["the dam, the town", "dams"])
    found = {(w, uses.terms[t], r) for w, t, r in zip(uses.wording, uses.term, uses.rank, strict=True)}
    pairs = {(0, "the dam", 0), (0, "dam the", 0), (0, "the town", 0)}
    assert found == {(0, "the", 0), (0, "the", 1), (0, "dam", 0), (0, "town", 0), (1, "dam", 0), *pairs}


def test_the_chances_of_further_uses_add_up_to_the_expected_count():
    term = pl.DataFrame({"chance": [0.5], "uses": [2.0]})
    assert chances_of_use(term, 100)[0, :2] == pytest.approx([0.5, 0.5 * (1 - np.exp(-1))])
    assert chances_of_use(term, 200)[0, 0] == pytest.approx(0.75)
    assert [chances_of_use(term, words).sum() for words in (100, 200)] == pytest.approx([1, 2], abs=1e-4)


def random_problem(seed, size=6):
    """Two wordings of each sentence, with three terms and one referent."""
    random = np.random.default_rng(seed)

    def flags(share, *shape):
        return (random.random(shape) < share).astype(np.float32)

    def values(*shape):
        return random.integers(0, 100, shape).astype(np.float32)

    sentence = np.arange(size) // 2
    barred = (flags(0.3, size, size // 2) > 0) | (sentence[:, None] == np.arange(size // 2))
    return Problem(
        sentence=sentence,
        cost=random.integers(1, 9, size),
        alone=values(size),
        opening=values(size),
        uses=flags(0.5, size, 3),
        use_term=np.arange(3),
        use_rank=np.zeros(3, int),
        worth=np.column_stack([values(3), np.zeros(3, np.float32)]),
        supplies=flags(0.5, size, 1) > 0,
        displaces=flags(0.2, size, 1) > 0,
        requires=flags(0.3, size, 1),
        forbids=flags(0.1, size, 1),
        follows=np.full(size, -1),
        link=values(size // 2, size // 2),
        retold=np.where(barred, np.inf, values(size, size // 2) * flags(0.5, size, size // 2)),
        disorder=np.zeros((size // 2, size // 2), bool),
        unclear=values(size // 2, size // 2) // 4,
        leaps=flags(0.5, size // 2, size // 2) > 0,
        undated=values(size) // 4,
    )


def retold(problem, path):
    sentence = problem.sentence
    return sum(min(problem.retold[a, sentence[b]], problem.retold[b, sentence[a]]) for a, b in combinations(path, 2))


def is_allowed(problem, path, limit):
    known = [False]
    for wording in path[:-1]:
        known.append(problem.supplies[wording, 0] or (known[-1] and not problem.displaces[wording, 0]))
    return (
        problem.cost[list(path)].sum() <= limit
        and len({problem.sentence[wording] for wording in path}) == len(path)
        and np.isfinite(retold(problem, path))
        and not any((problem.forbids if met else problem.requires)[w, 0] for w, met in zip(path, known, strict=False))
    )


def value(problem, path):
    covered = problem.uses[list(path)].any(axis=0) @ problem.worth[:, 0]
    links = sum(problem.link[pair] for pair in pairwise(problem.sentence[list(path)]))
    sentences = problem.sentence[list(path)]
    for end in range(1, len(path)):
        links -= problem.unclear[sentences[:end], sentences[end]].min()
        links -= problem.leaps[sentences[end - 1], sentences[end]] * problem.undated[path[end]]
    return covered + links + problem.alone[list(path)].sum() + problem.opening[path[0]] - retold(problem, path)


@given(st.integers(0, 10_000), st.integers(1, 40), st.integers(1, 3))
def test_the_search_keeps_every_hard_constraint(seed, limit, paragraphs):
    problem = random_problem(seed, 20)
    path = [wording for paragraph in search(problem, limit, paragraphs, 10) for wording in paragraph]
    assert is_allowed(problem, path, limit)
    assert bool(path) == any(is_allowed(problem, [wording], limit) for wording in range(20))


def test_the_search_comes_close_to_exhaustive_search():
    found = best = 0
    for problem in map(random_problem, range(30)):
        paths = [p for size in (1, 2, 3) for p in permutations(range(6), size) if is_allowed(problem, p, 14)]
        best += max(value(problem, path) for path in paths)
        found += value(problem, search(problem, 14, 1, 50)[0])
    assert 0.98 * best <= found <= best
