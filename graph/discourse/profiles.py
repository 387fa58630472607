"""What the indicators look at in each sentence: its time, events, entities and references."""

from collections import defaultdict
from dataclasses import dataclass, field

import polars as pl

from themeflow.etl.coreference.linking import link_entities
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.deverbal import verbs_of
from themeflow.etl.language.leaning import find_marker, is_bare_definite, opens_with_demonstrative
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token
from themeflow.etl.language.verbs import EMPTY_VERBS
from themeflow.etl.stage import Inputs

_THIRD_PERSON = frozenset({"he", "him", "his", "she", "her", "they", "them", "their"})


@dataclass(frozen=True, slots=True)
class Reference:
    """A mention that its own sentence does not explain.

    `referent` is an entity's id or, for what has no name, a chain's. `antecedent` is a sentence's row.
    """

    kind: str
    referent: str
    antecedent: int | None


@dataclass(slots=True, eq=False)
class Profile:
    """`row` is the sentence's place in the collection. `day` is its timestamp, as an ordinal, when known."""

    row: int
    sentence: Sentence
    day: int | None
    day_stated: bool
    words: frozenset[str]
    verbs: frozenset[str]
    nouns: frozenset[str]
    referring_nouns: frozenset[str]
    marker: str | None
    follows: bool
    entities: set[str] = field(default_factory=set)
    named: set[str] = field(default_factory=set)
    subjects: set[str] = field(default_factory=set)
    entity_at: dict[int, str] = field(default_factory=dict)
    references: list[Reference] = field(default_factory=list)

    @property
    def previous(self) -> int | None:
        """The row of the sentence before it in its article."""
        return self.row - 1 if self.follows else None


def content_words(sentence: Sentence) -> frozenset[str]:
    return frozenset(
        token.lemma
        for token in sentence.tokens
        if not token.stop and token.lemma not in EMPTY_VERBS and token.lemma[:1].isalnum() and " " not in token.lemma
    )


def event_verbs(sentence: Sentence) -> frozenset[str]:
    return frozenset(t.lemma for t in sentence.tokens if t.pos == "VERB" and t.dep != "amod") - EMPTY_VERBS


def build_profiles(inputs: Inputs) -> list[Profile]:
    stated = _stated_days(inputs["times"])
    profiles: list[Profile] = []
    for document in inputs.documents:
        published = document.date.toordinal() if document.date else None
        for before, sentence in zip([None, *document.sentences], document.sentences, strict=False):
            nouns = [token for token in sentence.tokens if token.pos == "NOUN" and verbs_of(token.lemma)]
            verbs = event_verbs(sentence)
            profile = Profile(
                row=len(profiles),
                sentence=sentence,
                day=stated.get(sentence.id, published),
                day_stated=sentence.id in stated,
                words=content_words(sentence),
                verbs=verbs,
                nouns=frozenset(t.lemma for t in sentence.tokens if t.pos == "NOUN" and t.entity != "DATE"),
                referring_nouns=frozenset(
                    noun.lemma for noun in nouns if is_bare_definite(noun) and verbs.isdisjoint(verbs_of(noun.lemma))
                ),
                marker=find_marker(sentence),
                follows=before is not None and before.position == sentence.position - 1,
            )
            profiles.append(profile)
    _add_mentions(profiles, inputs)
    return profiles


def _stated_days(times: pl.DataFrame) -> dict[str, int]:
    """A sentence is dated by the first day that it names, or else by the start of its first longer period."""
    resolved = times.drop_nulls("first_day").sort(pl.col("unit") != "day", "start_token")
    first = resolved.unique("sentence_id", keep="first").select("sentence_id", "first_day")
    return {sentence_id: day.toordinal() for sentence_id, day in first.iter_rows()}


def _add_mentions(profiles: list[Profile], inputs: Inputs) -> None:
    by_id = {profile.sentence.id: profile for profile in profiles}
    mentions = inputs["mentions"].join(inputs.shared(link_entities), on="mention_id", how="left")
    columns = ("sentence_id", "head", "text", "kind", "definite", "chain_id", "entity_id", "name", "type")
    last_full: dict[str, int] = {}  # the row where each chain was last called by a name or a description
    explained: dict[int, set[str]] = defaultdict(set)
    rows = mentions.sort("sentence_id", "head").select(columns).rows()
    rows = sorted((row for row in rows if row[0] in by_id), key=lambda row: by_id[row[0]].row)
    spelled_out = {(row[0], row[5]) for row in rows if row[3] == "name"}
    for sentence_id, head, text, kind, definite, chain, entity, name, entity_type in rows:
        profile = by_id[sentence_id]
        token, referent = profile.sentence.tokens[head], entity or chain
        if entity:
            profile.entities.add(entity)
            profile.entity_at[head] = entity
        if token.dep in NOUN_SUBJECTS:
            profile.subjects.add(referent)
        if kind == "name":
            profile.named.add(referent)
        if referent not in explained[profile.row]:
            if kind == "pronoun":
                # A pronoun with no known antecedent may still have one earlier in its own sentence.
                unexplained = chain in last_full or (token.lower in _THIRD_PERSON and not _follows_noun(token, profile))
            elif kind == "name":
                unexplained = entity_type == "PERSON" and " " not in text and " " in (name or "")
            else:
                # "The government" is clear enough when it stands for nothing with a name.
                named_elsewhere = entity is not None and chain in last_full and (sentence_id, chain) not in spelled_out
                unexplained = named_elsewhere and definite and is_bare_definite(token)
            if unexplained:
                profile.references.append(Reference(kind, referent, last_full.get(chain, profile.previous)))
        explained[profile.row].add(referent)
        if kind != "pronoun":
            last_full[chain] = profile.row
    for profile in profiles:
        if opens_with_demonstrative(profile.sentence):
            profile.references.append(Reference("demonstrative", profile.sentence.id, profile.previous))


def _follows_noun(pronoun: Token, profile: Profile) -> bool:
    return any(t.pos in NOMINAL and t.quoted == pronoun.quoted for t in profile.sentence.tokens[: pronoun.i])
