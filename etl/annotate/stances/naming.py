"""What to call a speaker or a participant. A pronoun gives way to a name only where no other reading is near."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.phrases import noun_phrase
from themeflow.etl.language.pronouns import PRONOUNS
from themeflow.etl.language.spellings import has_company_ending
from themeflow.etl.language.stance.governors import SAYING
from themeflow.etl.language.syntax import Document, Sentence, Token
from themeflow.etl.stage import Inputs


class _Mention(NamedTuple):
    head: int
    kind: str
    entity_type: str | None
    chain_id: str
    entity: str | None
    name: str | None
    sentence: Sentence
    previous: Sentence | None


def _is_founder(head: Token, full: str) -> bool:
    """Whether a short name may be the person that a firm is called after: the "Orl" of "T. Orl & Co."."""
    if head.child("compound", "nmod") or not has_company_ending(full):
        return False
    return head.entity == "PERSON" or not full.lower().startswith(head.lower)


def _is_spoken_of(pronoun: Token, subject: Token) -> bool:
    """Whether a "he" or "she" is in what the subject says, and so may be another: "a judge said she will lose it"."""
    saying = subject.head
    if pronoun.lower not in ("he", "she") or saying is None or saying.lemma not in SAYING:
        return False
    return saying in pronoun.ancestors() and pronoun.head is not None and pronoun.head.lemma not in SAYING


def read_mentions(inputs: Inputs) -> Iterator[list[tuple[Any, ...]]]:
    columns = ("head", "kind", "entity_type", "chain_id", "entity")
    mentions = inputs.select("mentions", "sentence_id", "mention_id", *columns)
    named = mentions.join(inputs.select("identities", "mention_id", "name"), "mention_id", "left")
    return inputs.by_sentence(named, *columns, "name")


class Names:
    """Those of one article. `mentions` has the rows of `read_mentions` for each of its sentences."""

    def __init__(self, document: Document, mentions: Iterable[list[tuple[Any, ...]]]) -> None:
        self._mentions: dict[Token, _Mention] = {}
        previous = None
        for sentence, rows in zip(document.sentences, mentions, strict=True):
            for row in rows:
                self._mentions[sentence.tokens[row[0]]] = _Mention._make((*row, sentence, previous))
            previous = sentence

    def speaker(self, head: Token) -> str:
        return self.sure(head) or noun_phrase(head)

    def sure(self, head: Token) -> str | None:
        """The name or the description that a name or a pronoun stands for beyond doubt."""
        mention = self._mentions.get(head)
        if mention is None or head.child("conj"):
            return None
        if mention.kind == "name":
            named = mention.entity and head.text in mention.entity and not head.child("prep", "poss", "nummod")
            full = mention.name or mention.entity
            return full if full and named and self._is_whole(head, mention) and not _is_founder(head, full) else None
        if mention.kind == "description" and (name := head.child("appos")) and head.tag == "NN":
            other = self._mentions.get(name)
            return (
                self.sure(name) if other and other.kind == "name" and other.entity_type in ("PERSON", "ORG") else None
            )
        if mention.kind == "pronoun" and (earlier := self._antecedent(head, mention)):
            doubtful = earlier.lower in PRONOUNS or _is_spoken_of(head, earlier)
            return self.sure(earlier) or (None if doubtful else noun_phrase(earlier))
        return None

    def _is_whole(self, head: Token, mention: _Mention) -> bool:
        """Whether the name says all that the phrase does, as it does not for "southern Chile"."""
        assert mention.entity
        modifiers = head.dependents("amod", "compound", "nmod")
        return mention.entity_type == "PERSON" or all(word.text in mention.entity for word in modifiers)

    def _antecedent(self, pronoun: Token, mention: _Mention) -> Token | None:
        """The last subject before it, if the resolver agrees and nothing else of its kind has been named since."""
        personal = PRONOUNS.get(pronoun.lower) in ("he", "she")
        if pronoun.quoted or pronoun.lower not in ("he", "she", "they", "it"):
            return None
        if pronoun.lower == "it" and pronoun.head and pronoun.head.child("ccomp", "acomp", "attr"):
            return None  # "it emerged that"
        earlier = mention.sentence.tokens[: pronoun.i]
        if personal and mention.previous:
            earlier = mention.previous.tokens + earlier
        found = None
        for token in reversed(earlier):
            other = self._mentions.get(token)
            if other is None or token.quoted:
                continue
            if other.chain_id == mention.chain_id:
                if token.dep in NOUN_SUBJECTS:
                    found = found or token
            elif self._competes(token, other, pronoun, personal) and (found is None or token.dep in NOUN_SUBJECTS):
                return None
            if found and token.head is mention.sentence.root and not _is_spoken_of(pronoun, token):
                break
        return found

    def _competes(self, token: Token, other: _Mention, pronoun: Token, personal: bool) -> bool:
        plural = token.tag in ("NNS", "NNPS") or PRONOUNS.get(token.lower) in ("they", "we")
        if personal:
            person = other.entity_type == "PERSON" or token.lower in ("he", "she")
            return person and not plural and token.dep != "appos"
        return plural == (pronoun.lower == "they") and token.dep in (*NOUN_SUBJECTS, "dobj", "pobj")
