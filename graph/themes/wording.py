"""A statement in words that can be read without its article: its source first, and a name for an opening "she"."""

import re
from collections.abc import Sequence

from themeflow.etl.annotate.cuts.deletion import deletion_edits
from themeflow.etl.language.clauses import NOUN_SUBJECTS
from themeflow.etl.language.edits import apply_edits
from themeflow.etl.language.leaning import connectives, is_bare_definite, is_elliptical, unanchored_adverbs
from themeflow.etl.language.pronouns import DEMONSTRATIVES, PRONOUNS
from themeflow.etl.language.spellings import has_company_ending
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token
from themeflow.etl.stage import Inputs
from themeflow.graph.themes.prominence import is_advisory
from themeflow.graph.themes.statements import Statement

_FEWEST_WORDS, _MOST_WORDS = 3, 34
_MARKS = re.compile(r"``|''|[\"“”]")
_DOUBTFUL = re.compile(r"[;_|]|\.\.|…|--| [-–] |—|\s[,.]|,,")


class Wording:
    """`unvoiced` has the status and speaker of each sentence that does not say itself whose word it is."""

    def __init__(self, inputs: Inputs) -> None:
        rows = inputs.select("voices", "sentence_id", "status", "speaker", "attributed").iter_rows()
        self.unvoiced = {
            sentence_id: (status, speaker)
            for sentence_id, status, speaker, attributed in rows
            if not attributed and (speaker or status in ("opinion", "reported", "alleged"))
        }
        self.names = _sure_names(inputs)

    def text(self, sentence: Sentence, found: Statement) -> str | None:
        words = [*found.source, *found.words]
        if not _FEWEST_WORDS <= len(words) <= _MOST_WORDS or _leans(sentence, found) or is_advisory(sentence):
            return None
        text = self._named(sentence, found.words)
        if text and found.source:
            text = self._with_source(sentence, found, text)
        if not text or not is_clean(text):
            return None
        text = text[0].upper() + text[1:]
        if sentence.id not in self.unvoiced:
            return text
        status, speaker = self.unvoiced[sentence.id]
        return f"Opinion: {text}" if status == "opinion" else speaker and f"According to {speaker}: {text}"

    def _named(self, sentence: Sentence, words: Sequence[Token]) -> str | None:
        """None if it opens with a pronoun that nothing surely stands for."""
        text, pronoun = _spell(sentence, words), _opening_pronoun(words)
        if pronoun is None:
            return text
        name = self.names.get((sentence.id, pronoun.i))
        return name and re.sub(rf"\b{pronoun.lower}\b", lambda _: name, text, count=1, flags=re.IGNORECASE)

    def _with_source(self, sentence: Sentence, found: Statement, text: str) -> str | None:
        """The source comes first, so that no label opens with a claim as if it were a fact."""
        first = found.words[0]
        naming = (
            first.pos == "PROPN" or first.lower in ("he", "she") or first.entity in ("PERSON", "NORP", "ORG", "GPE")
        )
        naming = naming or (first.head is not None and first.head.pos == "PROPN" and first.head.i == first.i + 1)
        if not first.quoted and (first.pos == "DET" or not naming) and not first.text[1:2].isupper():
            text = text[0].lower() + text[1:]
        if found.source[0].lower == "according":
            return f"{_spell(sentence, found.source)}, {text}"
        said = min(found.source, key=lambda word: len(list(word.ancestors())))
        verb = found.source.index(said) - len(said.dependents("aux"))
        cue = " ".join(word.text for word in found.source[verb:])
        speaker = self._named(sentence, found.source[:verb])
        return speaker and f"{speaker} {cue}{':' if first.quoted else ' that'} {text}"


def is_clean(text: str) -> bool:
    """Whether its marks are paired, and none shows a bad cut."""
    return not (_DOUBTFUL.search(text) or len(_MARKS.findall(text)) % 2 or text.count("(") != text.count(")"))


def obscurity(sentence: Sentence, found: Statement) -> float:
    """How much of it is only understood in its article: a pronoun, "the attack", "an hour later", a quotation."""
    words = found.words
    pointing = sum(word.lower in PRONOUNS or word.lower in ("this", "these", "such") for word in words)
    pointing += sum(word.pos == "NOUN" and word.dep in NOUN_SUBJECTS and is_bare_definite(word) for word in words)
    links = (*connectives(sentence), *unanchored_adverbs(sentence))
    linked = any(start <= word.start < end for start, end in links for word in words)
    return 0.6 * pointing + linked + any(word.quoted for word in words)


def _leans(sentence: Sentence, found: Statement) -> bool:
    """Whether it has an "I" that is nobody's, a subject such as "that" or "both", or a "him" whose name was cut."""
    for word in (*found.source, *found.words):
        if PRONOUNS.get(word.lower) in ("i", "we", "you") and word.pos == "PRON" and not word.quoted:
            return True
        main = word.dep in NOUN_SUBJECTS and word.head and word.head.dep in ("ROOT", "ccomp")
        if main and (word.lower in DEMONSTRATIVES or is_elliptical(sentence, word)):
            return True
        if found.top.head and word.lower in ("him", "her", "them") and word.dep in ("dobj", "pobj"):
            return True
        lifted = word.dep in NOUN_SUBJECTS and word.head is found.top and found.top.head
        if (lifted and word.pos not in (*NOMINAL, "PRON")) or (word.dep == "dobj" and word.lower in ("this", "these")):
            return True
    return found.top.quoted


def _opening_pronoun(words: Sequence[Token]) -> Token | None:
    """One with no subject before it to stand for. A reader would take it for the source that is put in front."""
    for word in words:
        if word.pos == "PRON" and word.lower in PRONOUNS:
            return word
        if word.dep in NOUN_SUBJECTS and word.pos in NOMINAL:
            return None
    return None


def _sure_names(inputs: Inputs) -> dict[tuple[str, int], str]:
    """Whom a "he" or "she" stands for, where that is the subject of the sentence before, which has no other person."""
    people: dict[str, list[tuple[int, str, str | None]]] = {}
    pronouns = []
    columns = ("sentence_id", "head", "chain_id", "entity", "kind", "text")
    for id, head, chain, entity, kind, text in (
        inputs.where("mentions", entity_type="PERSON").select(columns).iter_rows()
    ):
        people.setdefault(id, []).append((head, chain, entity))
        if kind == "pronoun" and entity and text.lower() in ("he", "she") and not has_company_ending(entity):
            pronouns.append((id, head, chain, entity))
    before = {b.id: a for each in inputs.documents for a, b in zip(each.sentences, each.sentences[1:], strict=False)}
    names = {}
    for id, head, chain, entity in pronouns:
        earlier = people.get(before[id].id, []) if id in before else []
        subjects = (before[id].tokens[place] for place, _, _ in earlier)
        if {other for _, other, _ in earlier} == {chain} and any(
            word.pos == "PROPN" and word.dep in NOUN_SUBJECTS and word.head is before[id].root for word in subjects
        ):
            names[id, head] = entity
    return names


def _spell(sentence: Sentence, words: Sequence[Token]) -> str:
    lost = {token.i for token in sentence.tokens} - {word.i for word in words}
    text = " ".join(apply_edits(sentence.text, deletion_edits(sentence, lost, "label")).split())
    text = re.sub(r"[.,!](?=(?:''|[\"”’'])$)", "", text.strip(" ,:-"))
    return text if words[-1].text.endswith(".") else text.rstrip(".!")
