"""Whether a cut starts and ends in the right place, since the parser is often wrong about where a phrase does."""

from themeflow.etl.annotate.cuts import lexicon
from themeflow.etl.annotate.cuts.deletion import is_separator, is_word
from themeflow.etl.language.clauses import SUBJECT_SLOTS
from themeflow.etl.language.speech import SPEECH
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token


def is_set_off(sentence: Sentence, places: tuple[int, ...]) -> bool:
    """Whether a separator or an end of the sentence stands on each side."""
    tokens = sentence.tokens
    opened = places[0] == 0 or is_separator(sentence, places[0] - 1)
    return opened and (is_separator(sentence, places[-1] + 1) or not any(map(is_word, tokens[places[-1] + 1 :])))


def comes_away(sentence: Sentence, places: tuple[int, ...], pairs: list[tuple[int, int]]) -> bool:
    """Whether these words are adjacent, and split no name, hyphenated word, quotation or pair of brackets."""
    tokens, first, last = sentence.tokens, places[0], places[-1]
    if sum(map(is_word, tokens[first : last + 1])) != len(places) or tokens[first].quoted:
        return False
    for a, b in pairs:
        inside = [token.i for token in tokens[a:b] if is_word(token)]
        if inside and inside[0] <= last and first <= inside[-1] and not first <= inside[0] <= inside[-1] <= last:
            return False
    for left, right in ((first - 1, first), (last, last + 1)):
        if left < 0 or right == len(tokens):
            continue
        one, other = tokens[left], tokens[right]
        if other.entity and not other.entity_start and is_word(other):
            return False
        if one.end == other.start and ({one.text, other.text} & {"-", "/"} or (is_word(one) and is_word(other))):
            return False
    return True


def stops_short(sentence: Sentence, places: tuple[int, ...]) -> bool:
    """Whether a phrase ends in mid-air, or what follows is likely to belong to it."""
    last = sentence.tokens[places[-1]]
    following = next(filter(is_word, sentence.tokens[last.i + 1 :]), None)
    if last.tag in ("CC", "DT", "TO", "POS") or following is None:
        return following is not None
    joined = following.tag == "CC" and following.head is not None and following.head.pos not in ("VERB", "AUX")
    return joined or following.lower in ("which", "who", "whose", "where", "when", "of")


def is_doubtful(sentence: Sentence, top: Token, places: tuple[int, ...]) -> bool:
    """Whether the words around a phrase suggest that the parser ended it in the wrong place."""
    tokens = sentence.tokens
    before = tokens[places[0] - 1] if places[0] else None
    after = tokens[places[-1] + 1 : places[-1] + 3]
    if top.dep in ("amod", "advmod", "mark"):
        return any(token.text in (",", "and", "or", "but") for token in (*after[:1], *filter(None, [before])))
    if before is None and any(token.lower in ("another", "other", "more") for token in tokens[places[-1] :][:4]):
        return True
    if before is not None and (before.tag in ("IN", "TO", "DT", "CC") or before.dep in ("advmod", "npadvmod")):
        # "Shortly after ...", "two days after ...": the measure belongs to the phrase.
        return before.dep != "npadvmod" or before.tag == "NNS" or before.entity != "DATE"
    if top.dep == "appos" and any(tokens[place].tag == "TO" for place in places) and after[:1] == tokens[-1:]:
        # With its closing comma left out, it takes in the rest: "caused benzene, a toxic liquid to flow".
        return True
    if (before is top.head and _is_left_bare(top)) or _leaves_its_end(sentence, top, places):
        return True
    if top.dep == "prep" and before is not None and (top.text.istitle() or _follows_aside(sentence, top, before)):
        return True
    if top.dep == "advcl" and top.tag == "VBG" and top.head is not None and top.head.i < top.i:
        # A list of gerunds, such as charges, is often read as clauses.
        others = (other for other in top.head.dependents("advcl") if other is not top and other.i > top.head.i)
        if top.head.dep == "pcomp" or any(other.tag == "VBG" for other in others):
            return True
    if top.dep == "conj" and before is not None:
        # "Reefs and forests died" may be read as two clauses, and a phrase left behind may belong to this one.
        two_nouns = before.pos in NOMINAL and top.child(*SUBJECT_SLOTS) is not None
        return two_nouns or (sentence.root.i < top.i and any(map(is_word, tokens[places[-1] + 1 :])))
    # The last items of a list are often attached elsewhere.
    listing = len(after) == 2 and after[0].text == "," and after[1].lower in ("and", "or", "as")
    return listing and top.dep in ("appos", "prep")


def _leaves_its_end(sentence: Sentence, top: Token, places: tuple[int, ...]) -> bool:
    """Whether what follows a phrase with a verb may be that verb's, and would pass to another.

    Without its middle, "Police shot Vey, who set off a bomb, killing 12" accuses the police.
    """
    tokens, head = sentence.tokens, top.head
    rest = [token for token in tokens[places[-1] + 1 :] if is_word(token)]
    if head is None or not rest or top.i < head.i:
        return False
    # A verb straight after a phrase may have its subject in there: "left a week after the flood killed 12".
    if not any(tokens[place].pos == "VERB" for place in places) and tokens[places[-1] + 1].tag not in ("VBD", "VBN"):
        return False
    if any(above.dep in SUBJECT_SLOTS and above.head and above.head.i > top.i for above in (head, *head.ancestors())):
        return False  # its own clause's verb is still to come
    if rest[0].lower == "according":
        # Where what stays has a source already, this one is for the phrase.
        return any(token.lemma in SPEECH for token in tokens[: places[0]])
    if sentence.word_at(places[-1] + 1) in (";", ")") or rest[0].lower == "but":
        return False
    if rest[0].lemma in SPEECH and sentence.word_at(rest[0].i - 1) == ",":
        return False  # ", said Vey"
    verb = next((above for above in (rest[0], *rest[0].ancestors()) if above.pos in ("VERB", "AUX")), None)
    if verb is None or verb.i <= rest[0].i or verb.child("mark") or not verb.child(*SUBJECT_SLOTS):
        return True
    return verb.dep not in ("ROOT", "conj", "ccomp", "parataxis")


def _follows_aside(sentence: Sentence, top: Token, before: Token) -> bool:
    """Whether the comma before a phrase only closes an apposition, as in "hit Vey, a lawyer, with a brick"."""
    if before.text != "," or before.i == 0:
        return False
    last = sentence.tokens[before.i - 1]
    asides = (above for above in (last, *last.ancestors()) if above.dep == "appos")
    return top.lower not in ("after", "including") and any(aside not in top.ancestors() for aside in asides)


def _is_left_bare(top: Token) -> bool:
    """Whether a verb that needs more would end its clause: "Members decided"."""
    verb = top.head
    if verb is None or verb.pos != "VERB" or verb.lemma in lexicon.HAPPENINGS or verb.lemma == "say":
        return False
    rest = (child for child in verb.children if child.i > top.i)
    completed = any(child.dep in ("dobj", "ccomp", "xcomp", "prep", "agent") for child in rest)
    return not completed and not (verb.child("auxpass") and verb.lemma in lexicon.HARMS)
