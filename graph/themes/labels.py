"""Each theme's label: the plainest, most typical and most settled of its members' statements."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from themeflow.etl.annotate.cuts.deletion import deletion_edits
from themeflow.etl.language.clauses import NOUN_SUBJECTS, PARTICIPANTS
from themeflow.etl.language.edits import apply_edits
from themeflow.etl.language.leaning import connectives, is_bare_definite, is_elliptical, unanchored_adverbs
from themeflow.etl.language.pronouns import DEMONSTRATIVES, PRONOUNS
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.spellings import has_company_ending
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token, is_verb
from themeflow.etl.stage import Inputs
from themeflow.graph.themes.prominence import content_words, is_advisory, lead_likeness, lead_spread
from themeflow.graph.themes.statements import SHORT, Statement, remembered_statements, statement

Member = tuple[Sentence, Token]
# So many members of a theme are tried.
_TRIED = 12
_REMEMBERED = 2_000  # sentences
_FEWEST_WORDS, _MOST_WORDS = 3, 34
# No word lies deeper in its label than this. A theme of so many mentions is what the story is about,
# and a lead may label it from any depth.
_DEEPEST, _SUBJECT = 2.5, 20
_UNSETTLED = {"asserted": 0.0, "reported": 0.1, "future": 0.5, "hypothetical": 0.8, "opinion": 1.0, "denied": 1.0}
_MARKS = re.compile(r"``|''|[\"“”]")
_DOUBTFUL = re.compile(r"[;_|]|\.\.|…|--| [-–] |—|\s[,.]|,,")


@dataclass(frozen=True, slots=True)
class Label:
    """`direct` if the theme is what the label says happened, and not only something that it mentions."""

    text: str
    word: Token
    status: str
    speaker: str | None
    direct: bool


def label_themes(inputs: Inputs, themes: Sequence[Sequence[Member]]) -> list[Label | None]:
    """None for a theme that no clause states safely. No two get the same words: the larger theme chooses first."""
    labeller = _Labeller(inputs, themes)
    labels: list[Label | None] = [None] * len(themes)
    taken: set[str] = set()
    stated = (number for number, members in enumerate(themes) if members)
    for number in sorted(stated, key=lambda n: (-len(themes[n]), _depth(themes[n][0][1]))):
        for _, label in sorted(labeller.offers(themes[number]), key=lambda offer: -offer[0]):
            if label.text.lower() not in taken:
                labels[number] = label
                taken.add(label.text.lower())
                break
    return labels


class _Labeller:
    def __init__(self, inputs: Inputs, themes: Sequence[Sequence[Member]]) -> None:
        rows = inputs["stances"].select("sentence_id", "token", "status", "speaker").iter_rows()
        self.stances = {(sentence_id, token): (status, speaker) for sentence_id, token, status, speaker in rows}
        self.negated = set(inputs["stances"].filter("negated").select("sentence_id", "token").iter_rows())
        self.sizes = {word: len(members) for members in themes if len(members) > 1 for _, word in members}
        rows = inputs["voices"].select("sentence_id", "status", "speaker", "attributed").iter_rows()
        self.unvoiced = {
            sentence_id: (status, speaker)
            for sentence_id, status, speaker, attributed in rows
            if not attributed and (speaker or status in ("opinion", "reported", "alleged"))
        }
        days = sorted({document.date for document in inputs.documents if document.date})
        lateness = {day: place / len(days) for place, day in enumerate(days)}
        self.lateness = {each.id: lateness[each.date] if each.date else 0.0 for each in inputs.documents}
        self.spread = inputs.shared(lead_spread)
        self.names = _sure_names(inputs)
        self.statement = inputs.shared(remembered_statements)
        self.content = lru_cache(_REMEMBERED)(lambda sentence: content_words(sentence.tokens))

    def offers(self, members: Sequence[Member]) -> Iterator[tuple[float, Label]]:
        """The labels that the members give, each with its merit."""
        deepest = 1.0 if len(members) == 1 else _DEEPEST
        depths = {word: _depth(word) for _, word in members}
        if len(members) >= _SUBJECT:
            depths |= {word: min(depths[word], _DEEPEST) for sentence, word in members if sentence.position == 0}
        near = [each for each in members if depths[each[1]] <= deepest]
        near.sort(key=lambda each: depths[each[1]] + 2 * min(each[0].position, 5) / 5)
        affirming = sum((sentence.id, word.i) not in self.negated for sentence, word in members) / len(members)
        shared = Counter(lemma for sentence, _ in members for lemma in self.content(sentence)) if near[1:] else None
        for sentence, word in near[:_TRIED]:
            status, speaker = self.stances.get((sentence.id, word.i), ("asserted", None))
            found = self.statement(sentence, word) if status != "question" else None
            if found is None or self._is_torn_out(sentence, found) or not (text := self._text(sentence, found)):
                continue
            lemmas = content_words(found.words) - {word.lemma}
            typical = sum(shared[lemma] - 1 for lemma in lemmas) / len(members) if shared else 0.0
            direct = word is found.top or (status in ("asserted", "reported") and _is_direct(word, found.top))
            merit = (
                min(typical, 2.0)
                + (lead_likeness(text, self.spread) if shared else 0.0)
                + 0.6 * (sentence.position == 0)
                + 0.4 * self.lateness[sentence.document_id]
                + 0.8 * direct
                - 0.4 * depths[word]
                - 0.07 * max(len(text.split()) - SHORT, 0)
                - 2.5 * affirming * ((sentence.id, word.i) in self.negated)
                - (1.0 if direct else 2.5)
                * any(2 * self.sizes.get(host, 0) >= len(members) for host in hosts(word, found))
                - 1.5 * (sentence.position > 0 and any(map(_is_year, found.words)))
                - _UNSETTLED.get(status, 0.3)
                - (_obscurity(sentence, found) if shared else 0.0)
            )
            yield merit, Label(text, word, status, speaker, direct)

    def _is_torn_out(self, sentence: Sentence, found: Statement) -> bool:
        """Whether a clause that was lifted from its sentence is less than a fact there."""
        status, _ = self.stances.get((sentence.id, found.top.i), ("asserted", None))
        return found.top.head is not None and status not in ("asserted", "future") and sentence.id not in self.unvoiced

    def _text(self, sentence: Sentence, found: Statement) -> str | None:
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


def _depth(word: Token) -> float:
    """How far a word is from being what its sentence says."""
    depth = 0.0
    while word.head:
        if word.dep in PARTICIPANTS:
            depth += 0.5 if word.dep in NOUN_SUBJECTS else 0.75
        elif word.dep == "ccomp" and word.head.lemma in SPEECH:
            depth += 0.1
        else:
            depth += 0.5 if is_verb(word) and word.dep in ("ccomp", "xcomp", "conj") else 1.0
        word = word.head
    return depth


def _is_year(word: Token) -> bool:
    """Below the lead, a year marks background."""
    return word.entity == "DATE" and len(word.text) == 4 and word.text.isdigit()


def is_told(sentence: Sentence, word: Token) -> bool:
    """Whether a label made from this word says that its event happened, and does not only mention it."""
    found = statement(sentence, word)
    return found is not None and _is_direct(word, found.top)


def hosts(word: Token, found: Statement) -> list[Token]:
    """The verbs that a label tells before it comes to this word: "burst" in "the dam burst, flooding the town"."""
    return [above for above in word.ancestors() if above.i < word.i and is_verb(above) and above in found.words]


def _is_direct(word: Token, top: Token) -> bool:
    """True of a main verb, and of the "blast" of "the blast killed two"."""
    if word.dep == "nsubj" and word.head and word.head.tag == "VBD" and word.head.lemma != "be":
        word = word.head
    while word is not top and word.head and word.dep in ("ccomp", "xcomp", "conj", "acomp") and is_verb(word.head):
        word = word.head
    return word is top


def _obscurity(sentence: Sentence, found: Statement) -> float:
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
        inputs["mentions"].filter(entity_type="PERSON").select(columns).iter_rows()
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
