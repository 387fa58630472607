"""The terms of a collection that can introduce what a noun refers to."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from themeflow.etl import wordnet
from themeflow.etl.annotate.references.need import Cues
from themeflow.etl.language.stems import stems
from themeflow.etl.language.syntax import NOMINAL, Sentence
from themeflow.etl.language.verbs import EMPTY_VERBS

# Nouns, and the words that set their scene: once a jet has crashed, a reader can place "the wreckage".
_SCENES = {
    "attack blast explosion bombing": "bomb bombing explode explosion blast",
    "attack shooting killing assault massacre gunman": "shoot shooting gunman massacre murder raid",
    "disaster damage devastation": "earthquake quake flood hurricane typhoon cyclone storm tsunami fire landslide",
    "accident wreckage incident": "crash collide collision derail sink",
    "victim toll dead death survivor body": "kill die dead death murder",
    "case charge suspect trial defendant allegation": "arrest accuse indict charge sue lawsuit trial",
    "deal agreement accord pact": "agree agreement deal accord treaty merger",
    "decision ruling move": "decide rule approve reject order ban",
    "talk negotiation meeting": "negotiate negotiation meet summit",
    "vote election poll": "election vote elect",
    "bill measure legislation law": "bill legislation law",
    "storm": "hurricane typhoon cyclone",
    "study finding research": "study researcher research",
}
_SCENE_WORDS: dict[str, set[str]] = defaultdict(set)
for _nouns, _words in _SCENES.items():
    for _noun in _nouns.split():
        _SCENE_WORDS[_noun].update(_words.split())


class Vocabulary:
    def __init__(self, sentences: Iterable[Sentence]) -> None:
        seen = Counter((t.lemma, t.text, t.pos, t.entity) for s in sentences for t in s.tokens if not t.stop)
        self.counts: Counter[str] = Counter()
        self._terms: dict[str, set[str]] = defaultdict(set)
        nouns = set()
        for (lemma, text, pos, entity), count in seen.items():
            self.counts[lemma] += count
            self._terms[lemma].add(text)
            if pos in NOMINAL and entity in ("", "EVENT"):
                nouns.add(lemma)
        self._kinds: dict[int, set[str]] = defaultdict(set)
        for lemma in nouns:
            if self.counts[lemma] > 2:
                for synset in _is_a(lemma):
                    self._kinds[synset].add(lemma)
        self._introducers: dict[str, frozenset[str]] = {}
        self._cues: dict[frozenset[str], Cues] = {}

    def introducers(self, noun: str) -> frozenset[str]:
        """The lemmas of the noun, its synonyms and kinds, its verbs and its scene."""
        if noun not in self._introducers:
            verbs = set(wordnet.derived_forms(noun, "NOUN", "VERB")) - EMPTY_VERBS
            found = {noun, *verbs, *_SCENE_WORDS.get(noun, ())}
            for sense in wordnet.senses(noun, "NOUN")[:2]:
                found.update(self._kinds.get(sense, ()))
            self._introducers[noun] = frozenset(lemma for lemma in found if lemma in self._terms or lemma == noun)
        return self._introducers[noun]

    def cues(self, lemmas: frozenset[str]) -> Cues:
        """The terms of these lemmas, as the collection spells them."""
        if lemmas not in self._cues:
            spellings = (text for lemma in lemmas for text in self._terms.get(lemma, (lemma,)))
            self._cues[lemmas] = frozenset(term for text in spellings if (term := " ".join(stems(text)[-2:])))
        return self._cues[lemmas]


@lru_cache(1 << 16)
def _is_a(noun: str) -> tuple[int, ...]:
    """The noun's commonest sense, and what that is directly a kind of."""
    return tuple(synset for sense in wordnet.senses(noun, "NOUN")[:1] for synset in (sense, *wordnet.hypernyms(sense)))
