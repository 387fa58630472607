"""Entity-grid coherence (Barzilay and Lapata 2008): how nouns change their role from one sentence to the next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise, product

from themeflow.etl.language.syntax import Sentence

# Subject, object, other and absent. The share of "--" only tells how long a text is, so it is left out.
_ROLES = "SOX-"
TRANSITIONS = tuple(a + b for a, b in product(_ROLES, repeat=2) if a + b != "--")
_ROLE_OF = {"nsubj": "S", "nsubjpass": "O", "dobj": "O", "dative": "O"}


def grid_row(sentence: Sentence) -> dict[str, str]:
    """Each noun's highest role. A noun in a compound takes the role of its head."""
    row: dict[str, str] = {}
    for token in sentence.tokens:
        if token.pos in ("NOUN", "PROPN"):
            head = next((t for t in (token, *token.ancestors()) if t.dep not in ("compound", "conj")), token)
            row[token.lemma] = min(_ROLE_OF.get(head.dep, "X"), row.get(token.lemma, "-"), key=_ROLES.index)
    return row


def transition_shares(rows: Sequence[Mapping[str, str]]) -> list[float]:
    """The share of each of `TRANSITIONS` among those between neighbouring sentences."""
    counts = Counter(a.get(noun, "-") + b.get(noun, "-") for a, b in pairwise(rows) for noun in {*a, *b})
    total = max(counts.total(), 1)
    return [counts[transition] / total for transition in TRANSITIONS]


def grid_coherence(sentences: Sequence[Sentence], weights: Mapping[str, float]) -> float:
    shares = transition_shares([grid_row(sentence) for sentence in sentences])
    return sum(weights[transition] * share for transition, share in zip(TRANSITIONS, shares, strict=True))
