"""CM2 of Harabagiu and Lacatusu (2010), section 4.2, after Hori and Furui (2004): keep the words that score best."""

from collections.abc import Sequence

from themeflow.etl.annotate.cuts.deletion import Cut, deletion_edits, is_word
from themeflow.etl.annotate.cuts.optional import possible_cuts
from themeflow.etl.language.edits import Edit
from themeflow.etl.language.syntax import Sentence
from themeflow.summarize.collection import Collection
from themeflow.summarize.papers.themes.compress.trigrams import END, START
from themeflow.summarize.papers.themes.compress.word_scores import WordScores, score_words
from themeflow.summarize.papers.themes.trees import Trees
from themeflow.summarize.vectors import PLACES

# M / N: the share of a sentence's words that it should keep.
RATE = 0.7

# A score, and the words kept for it as the bits of a number.
_Path = tuple[float, int]


def delete_words(collection: Collection, row: int, earlier: Sequence[int]) -> tuple[Edit, ...]:
    sentence = collection.shared(Trees)[row]
    return deletion_edits(sentence, words_to_delete(sentence, collection.shared(_topic_scores), RATE), "word")


def _topic_scores(collection: Collection) -> WordScores:
    return score_words(collection.shared(Trees).tokens, collection.sql("compress/theme_spans"))


def words_to_delete(sentence: Sentence, scores: WordScores, rate: float) -> set[int]:
    """The positions that the best compression leaves out, at the length nearest to `rate` that the grammar allows.

    S(V) is maximized exactly. A state is the last two words kept, and holds the best path for each number of words.
    """
    cuts = possible_cuts(sentence)
    if not cuts:
        return set()
    words = [token for token in sentence.tokens if is_word(token)]
    end = len(words) + 1
    # Place 0 is the start, and `end` the end.
    forms = [START, *(scores.model.known(token.text) for token in words), END]
    gains = [0.0, *map(scores.word, words), 0.0]
    successors = _successors([token.i for token in words], cuts)
    states: list[dict[int, dict[int, _Path]]] = [{0: {0: (0.0, 0)}}, *({} for _ in range(end))]
    for last in range(end):
        for before, paths in states[last].items():
            for place in successors[last]:
                gain = gains[place] + scores.language(forms[before], forms[last], forms[place])
                best = states[place].setdefault(last, {})
                for length, (score, kept) in paths.items():
                    path = (round(score + gain, PLACES), kept | 1 << place)
                    if length + 1 not in best or path > best[length + 1]:
                        best[length + 1] = path
    ends = ((length - 1, path) for paths in states[end].values() for length, path in paths.items())
    _, (_, kept) = max(ends, key=lambda found: (-abs(found[0] - rate * len(words)), *found))
    return {token.i for place, token in enumerate(words, 1) if not kept >> place & 1}


def _successors(positions: Sequence[int], cuts: Sequence[Cut]) -> list[set[int]]:
    """For each place, those that may come next: its neighbour, or the one after any run of cuts."""
    place_of = {position: place for place, position in enumerate(positions, 1)}
    successors = [{place + 1} for place in range(len(positions) + 1)]
    for cut in sorted(cuts, key=lambda cut: -cut.words[0]):
        successors[place_of[cut.words[0]] - 1] |= successors[place_of[cut.words[-1]]]
    return successors
