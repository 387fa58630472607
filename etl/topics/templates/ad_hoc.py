"""The second tier of TR5: templates made for the topic, with WordNet concepts as their slots.

A concept on a topical path becomes a slot if the starting noun or one of the signature's best nouns names it. This
stands in for the paper's Figure 13. GLOSS links reach far, so a few slots are only loosely related to their template.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from themeflow.etl import wordnet
from themeflow.etl.language.clauses import WITH_RECIPIENT
from themeflow.etl.language.syntax import Sentence
from themeflow.etl.topics.templates.fills import Fill, fill
from themeflow.etl.topics.templates.paths import topical_concepts

# Subjects, objects and prepositional attachments.
_FILLING = (*WITH_RECIPIENT, "attr", "pobj")
# A noun of the signature is read in its commonest senses only, and a starting noun in all.
_SENSES = 3
# Slots come from so many of the signature's common nouns.
_CONCEPTS = 40


def ad_hoc_fills(nouns: Sequence[str], signature: Mapping[str, float], sentences: Iterable[Sentence]) -> Iterator[Fill]:
    """A template for each of `nouns`. `signature` weighs the topic's common nouns, the heaviest first.

    A concept on a topical path becomes a slot if the noun itself or one of the signature names it. The slot is
    filled by each subject, object or prepositional attachment that has a name of the concept as its head.
    """
    weights = dict(list(signature.items())[:_CONCEPTS])
    starts = {noun: wordnet.senses(noun, "NOUN") for noun in nouns}
    senses = starts | {noun: wordnet.senses(noun, "NOUN")[:_SENSES] for noun in weights if noun not in starts}
    names = {sense: noun for noun, each in reversed(senses.items()) for sense in each}
    used = {sense: weights.get(name, 0.0) for sense, name in names.items()}
    slots: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for template, concepts in topical_concepts(starts, used).items():
        for concept in concepts & names.keys():
            slots[concept].append((template, names[concept]))
    for sentence in sentences:
        for token in sentence.tokens:
            if token.pos == "NOUN" and token.dep in _FILLING:
                # The signature vouches for its own words; a synonym must mean the concept first of all.
                meanings = senses.get(token.lemma) or wordnet.senses(token.lemma, "NOUN")[:1]
                filled = {template: slot for sense in reversed(meanings) for template, slot in slots.get(sense, ())}
                yield from (fill(template, slot, sentence, token) for template, slot in filled.items())
