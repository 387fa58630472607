"""CM1 of Harabagiu and Lacatusu (2010), section 4.2, after Hovy et al. (2005): drop what has been said already.

The paper removes what is "redundant, or otherwise unnecessary", and defines only the first. Here an element that is not
top-ranked is unnecessary. spaCy's parse gives the elements.
"""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from themeflow.etl.annotate.cuts.deletion import deletion_edits, is_word
from themeflow.etl.annotate.cuts.optional import possible_cuts
from themeflow.etl.language.edits import Edit
from themeflow.etl.language.syntax import Sentence, Token
from themeflow.summarize.collection import Collection
from themeflow.summarize.papers.themes.trees import Trees

# An element is top-ranked if it adds one of so many words from the head of the topic signature.
TOP_WORDS = 10


class Element(NamedTuple):
    """A basic element (BE). A preposition is the relation between the words that it joins."""

    head: str
    modifier: str
    relation: str


def drop_seen_elements(collection: Collection, row: int, earlier: Sequence[int]) -> tuple[Edit, ...]:
    trees = collection.shared(Trees)
    deleted = reduce_tree(trees[row], [trees[other] for other in earlier], collection.shared(_top_words))
    return deletion_edits(trees[row], deleted, "element")


def _top_words(collection: Collection) -> set[str]:
    return set(collection.sql("compress/signature_words", count=TOP_WORDS)["term"])


def basic_elements(sentence: Sentence) -> dict[Token, Element]:
    """Each element, by the token of its modifier."""
    elements = {}
    for token in sentence.tokens:
        head, relation = token.head, token.dep
        if head is not None and relation in ("pobj", "pcomp"):
            relation = head.lemma
            head = head.head
        if head is not None and is_word(token) and not token.stop:
            elements[token] = Element(head.lemma, token.lemma, relation)
    return elements


def top_ranked(sentence: Sentence, top_words: Container[str]) -> dict[Token, Element]:
    """An element ranks by the log-likelihood ratio of the word that it adds, its modifier."""
    elements = basic_elements(sentence).items()
    return {token: element for token, element in elements if element.modifier in top_words}


def reduce_tree(sentence: Sentence, earlier: Iterable[Sentence], top_words: Container[str]) -> set[int]:
    """The positions of the words to delete, given the sentences that the summary already has.

    An element is marked for removal if it is in the have-seen table (redundant) or is not top-ranked (unnecessary).
    From each, climb until a node covers an unseen top-ranked element, then backtrack to the last that can be cut.
    """
    have_seen = {element for other in earlier for element in top_ranked(other, top_words).values()}
    unseen = {token for token, element in top_ranked(sentence, top_words).items() if element not in have_seen}
    covering = unseen | {ancestor for token in unseen for ancestor in token.ancestors()}
    cuts = {cut.top: cut.words for cut in possible_cuts(sentence)}
    deleted: set[int] = set()
    for marked in basic_elements(sentence).keys() - unseen:
        reduction: tuple[int, ...] = ()
        for node in (marked, *marked.ancestors()):
            if node in covering:
                break
            reduction = cuts.get(node, reduction)
        deleted.update(reduction)
    return deleted
