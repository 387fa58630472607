"""Event mentions and themes against ECB+'s, on topics that nothing is fitted to: `python -m benchmarks DATA events`."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from benchmarks.bench import Bench, markdown
from themeflow.etl.annotate.event_words import candidates
from training.ecb import TEST_TOPICS, Position, Story, stories

Themes = Mapping[Position, str]


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    told = list(stories(bench.data / "gold" / "events", TEST_TOPICS, ("theme_clusters",)))
    methods = {"themeflow": _themes, "one theme for each lemma of a verb, noun or adjective": _lemmas}
    rows = [[name, *_scores(told, [method(story) for story in told])] for name, method in methods.items()]
    heads = ["themes", "mention precision", "mention recall", "CoNLL F1", "pair precision", "pair recall"]
    yield "events", markdown(heads, rows)


def _themes(story: Story) -> Themes:
    members = story.inputs["theme_members"].select("sentence_id", "token", "theme_id")
    return {(sentence_id, token): theme for sentence_id, token, theme in members.iter_rows()}


def _lemmas(story: Story) -> Themes:
    sentences = (sentence for document in story.inputs.documents for sentence in document.sentences)
    return {(sentence.id, word.i): word.lemma for sentence in sentences for word, _ in candidates(sentence)}


def _scores(told: Sequence[Story], themes: Sequence[Themes]) -> list[str]:
    """A marked mention takes the theme of its shortest word that has one, or else stands alone."""
    pairs: list[tuple[Hashable, Hashable]] = []
    right = proposed = found = 0
    for number, (story, own) in enumerate(zip(told, themes, strict=True)):
        words = story.inputs["tokens"].select("sentence_id", "position", "text")
        lengths = {(sentence_id, position): len(text) for sentence_id, position, text in words.iter_rows()}
        proposed += len(own.keys() & story.annotated)
        right += len(own.keys() & {place for _, places in story.mentions for place in places})
        for cluster, places in story.mentions:
            place = min((each for each in places if each in own), key=lengths.__getitem__, default=None)
            found += place is not None
            pairs.append(((number, cluster), (number, own[place]) if place else len(pairs)))
    conll, precision, recall = _agreement(pairs)
    return [f"{right / proposed:.2f}", f"{found / len(pairs):.2f}", f"{conll:.1f}", f"{precision:.2f}", f"{recall:.2f}"]


def _agreement(pairs: Sequence[tuple[Hashable, Hashable]]) -> tuple[float, float, float]:
    """The mean F1 of MUC, B-cubed and CEAF-e, then the precision and recall of pairs of mentions."""
    rows, columns = ({label: n for n, label in enumerate(dict.fromkeys(side))} for side in zip(*pairs, strict=True))
    shared = np.zeros((len(rows), len(columns)))
    for (cluster, theme), count in Counter(pairs).items():
        shared[rows[cluster], columns[theme]] = count
    gold, found, total = shared.sum(axis=1, keepdims=True), shared.sum(axis=0), len(pairs)
    links = total - np.count_nonzero(shared)
    likeness = 2 * shared / (gold + found)
    matched = likeness[linear_sum_assignment(likeness, maximize=True)].sum()
    measures = (
        (links / (total - len(gold)), links / (total - len(found))),
        ((shared**2 / gold).sum() / total, (shared**2 / found).sum() / total),
        (matched / len(gold), matched / len(found)),
    )
    both, wanted, made = ((sizes * (sizes - 1)).sum() for sizes in (shared, gold, found))
    return 100 * float(np.mean([2 * r * p / (r + p) for r, p in measures])), both / made, both / wanted
