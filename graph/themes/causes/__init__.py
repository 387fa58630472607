"""The causes stage: what led to what, read in single sentences, lifted to themes and pooled across articles."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from themeflow.etl.language.clauses import is_passive, subject_of
from themeflow.etl.language.phrases import core, noun_phrase
from themeflow.etl.language.speech import FRAMING
from themeflow.etl.language.stance import FACTUAL, Stance
from themeflow.etl.language.stance.status import weaker
from themeflow.etl.language.syntax import FINITE, Sentence, Token, is_verb, verb_above
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.themes.causes.cues import stated_causes
from themeflow.graph.themes.causes.links import possible_links, probability, shipped_weights
from themeflow.sql import collection_frame

# A sentence's link counts from the first probability on, and is stored if its pooled weight reaches the second.
POSSIBLE, LIKELY = 0.35, 0.55
# What a link is worth when the sentence states it in so many words. It can still be misparsed.
STATED = 0.9


class Found(NamedTuple):
    """One sentence's link. `cue` is the word that states it, if one does."""

    sentence: Sentence
    cause: Token
    effect: Token
    probability: float
    cue: Token | None
    stance: Stance


def causes(inputs: Inputs) -> Frames:
    rows = [
        (cause_id, effect_id, link.sentence.id, round(weight, 4), *_particulars(link))
        for cause_id, effect_id, weight, link in pooled_links(inputs, shipped_weights())
    ]
    return {"causes": collection_frame("causes", rows)}


def pooled_links(
    inputs: Inputs, weights: Mapping[str, float], least: float = LIKELY
) -> Iterator[tuple[str | None, str | None, float, Found]]:
    """Each link with its two themes and their weight. Of two themes that seem to cause each other, one wins."""
    members = inputs.by_sentence(
        inputs.select("theme_members", "sentence_id", "token", "theme_id"), "token", "theme_id"
    )
    columns = ("token", *Stance._fields)
    stances = inputs.by_sentence(inputs.select("stances", "sentence_id", *columns), *columns)
    origins = dict(inputs["sentence_origins"].select("sentence_id", "origin_id").iter_rows())
    links: list[tuple[str | None, str | None, Found]] = []
    for sentence, named, rows in zip(inputs.sentences, members, stances, strict=True):
        themes = dict(named)
        found = sentence_links(sentence, themes, {row[0]: Stance._make(row[1:]) for row in rows}, weights)
        links += [(themes.get(link.cause.i), themes.get(link.effect.i), link) for link in found]
    votes: dict[tuple[str | None, str | None], dict[str, float]] = defaultdict(dict)
    for cause, effect, link in links:
        if cause and effect:
            by_origin, origin = votes[cause, effect], origins.get(link.sentence.id, link.sentence.document_id)
            by_origin[origin] = max(by_origin.get(origin, 0), link.probability)
    pooled = {pair: pool(by_origin.values()) for pair, by_origin in votes.items()}
    for cause, effect, link in links:
        weight = pooled.get((cause, effect), link.probability)
        if weight >= least and weight > pooled.get((effect, cause), 0):
            yield cause, effect, weight, link


def pool(probabilities: Iterable[float]) -> float:
    """A noisy OR in which each further source counts half as much, since like sentences are misread alike."""
    return 1 - math.prod((1 - each) ** 0.5**rank for rank, each in enumerate(sorted(probabilities, reverse=True)))


def sentence_links(
    sentence: Sentence, events: Collection[int], stances: Mapping[int, Stance], weights: Mapping[str, float]
) -> Iterator[Found]:
    """The links that a sentence gives as fact. Where it states one, the classifier is not asked about that pair."""
    settled: set[Token] = set()
    for cause, effect, cue in stated_causes(sentence):
        settled.add(cue)
        joint = cue if is_verb(cue) else verb_above(cue)
        # "Did not sound, because ..." is a fact about a failure, but "did not cause" is no cause.
        nouns = [word for word in (cause, effect) if not is_verb(word)]
        affirmed = [*nouns, *([joint] if joint and joint not in (cause, effect) else [])]
        if joint and (stance := _as_fact([joint, cause, effect], affirmed, stances)):
            settled.update((cause, effect))
            yield Found(sentence, cause, effect, STATED, cue, stance)
    words = [sentence.tokens[i] for i in sorted(events)]
    for link in possible_links([word for word in words if word.lemma not in FRAMING and _is_fact(stances.get(word.i))]):
        if (link.cause in settled and link.effect in settled) or link.cause.lemma == link.effect.lemma:
            continue
        if (chance := probability(link, weights)) >= POSSIBLE:
            # "The blast" and "the deaths" are facts even in "asked whether the blast led to the deaths".
            top = link.rising[-1]
            path = [*link.falling, *link.rising, top if is_verb(top) else verb_above(top) or top]
            if stance := _as_fact(path, path, stances):
                yield Found(sentence, link.cause, link.effect, chance, None, stance)


def _is_fact(stance: Stance | None) -> bool:
    return stance is not None and stance.status in FACTUAL and not stance.negated


def _as_fact(words: list[Token], affirmed: list[Token], stances: Mapping[int, Stance]) -> Stance | None:
    """The weakest stance of the words that make a link, unless it is no fact or one of `affirmed` is negated."""
    known = [stances[word.i] for word in words if word.i in stances]
    if not known or any(stances[word.i].negated for word in affirmed if word.i in stances):
        return None
    status = known[0].status
    for each in known:
        status = weaker(status, each.status)
    speaker = next((each.speaker for each in known if each.speaker), None)
    return Stance(status, speaker, False) if status in FACTUAL else None


def _particulars(link: Found) -> tuple[object, ...]:
    ends = (link.cause, link.effect)
    wording = [_wording(link, word, other) for word, other in (ends, ends[::-1])]
    cue = link.cue.lemma if link.cue else None
    return link.cause.i, link.effect.i, *wording, cue, link.stance.status, link.stance.speaker


def _wording(link: Found, head: Token, other: Token) -> str:
    """An end's own words, up to where the cue or the other end begins."""
    apart = [word for word in (other, link.cue) if word]
    outside = {each for word in apart for each in _branch(head, word)}
    words = [word for word in (head.subtree() if is_verb(head) else core(head)) if word not in outside]
    start = end = words.index(head)
    while start > 0 and words[start - 1].i == words[start].i - 1:
        start -= 1
    while end + 1 < len(words) and words[end + 1].i == words[end].i + 1:
        end += 1
    while words[start] is not head and (_is_loose(words[start]) or words[start].dep == "mark"):
        start += 1
    while words[end] is not head and _is_loose(words[end]):
        end -= 1
    text = link.sentence.span_text(words[start].i, words[end].i + 1)
    shared = subject_of(head) if head.dep == "conj" and head.tag in FINITE and not is_passive(head) else None
    text = f"{noun_phrase(shared)} {text}" if shared and shared.i < words[start].i else text
    return text.replace('"', "") if text.count('"') % 2 else text


def _is_loose(word: Token) -> bool:
    return word.pos in ("PUNCT", "CCONJ") and word.text not in '"()'


def _branch(head: Token, word: Token) -> list[Token]:
    """The dependent of `head` that holds `word`, with all below it."""
    return next((each.subtree() for each in (word, *word.ancestors()) if each.head is head), [])
