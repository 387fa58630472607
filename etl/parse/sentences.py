"""Sentence boundaries, by rule: far cheaper than asking the parser, and the same with every model."""

import re
from collections.abc import Iterator

from themeflow.etl.language.dates.words import MONTH_NAMES, MONTHS
from themeflow.etl.language.titles import HONORIFICS
from themeflow.etl.language.word_lists import word_set

Span = tuple[int, int, int]

# The parser's memory follows the length of its input, so a longer run without a sentence end is cut.
MAX_SENTENCE_CHARS = 2_000


# These stand before a name, and never end a sentence.
_TITLES = (HONORIFICS - {"miss", "sir", "dame"}) | word_set(
    """amb atty brig cdr det drs ft gens govs hon insp messrs mlle mme msgr mt pres reps rt sens spec supt
    v vs cf e.g i.e viz adv ald assoc asst cllr cllrs cmdt comdr cpt dy engr flt lieut mgr ofc profs revd revs sgts smt
    addl asstt mohd retd shri sqn supv sra srta ssgt"""
)
# These may end one, which only the next word can show.
_ABBREVIATIONS = (MONTHS.keys() - {"mar", *map(str.lower, MONTH_NAMES)}) | word_set(
    """al ala approx ariz assn ave blvd bros calif co colo conn corp cos dept esq etc fla ga inc ind jr kan kans ky lb
    lbs ltd md mfg mich minn mo mont neb nev okla oz ph.d plc rd sq sr st ste tenn univ va vt wis wisc wyo
    govt hosp hwy inst intl natl pkwy pte pty"""
)
_CAPITALIZED_ABBREVIATIONS = word_set(
    """Ark Del Ill La Mar Mass Me Miss Ore Pa Tex Wash
    Abd Admin Alh Bro Cdre Comm Const Cong Coun Dep Dir Eng Ens Exec Ing Lic Min Mons Sec Secy Treas Ven"""
)
# No list has every rank and currency, but most are contractions without a vowel, such as Wg, Cr and Kshs.
_CONTRACTION = re.compile(r"[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,4}(?<!Ng)")
# Parts of a work or an address, and currencies.
_BEFORE_NUMBERS = word_set(
    """apt art arts c ca ch chap cl eq est ext fig figs no nos nr op p para paras pg pp pt ref reg res rte sec sect tel
    vol vols af afs dkr kr ksh kshs nkr nrs nu re rmb rs sfr shs skr tsh tshs ugx ush ushs"""
)
_OPENERS = word_set(
    """a about according after all also although an and another as asked at because before both but by despite during
    each earlier even few for he her here his how however i if in instead it its last later many meanwhile more most
    mr mrs ms my neither nevertheless no now officials on once one only other others our police several she since so
    some still such that the their then there these they this those though thus today under unlike we what when where
    whether while who why with yet you"""
)

_END = re.compile(
    r"""(?P<mark>(?<![.!?…])[.!?…]+(?:\ \.(?!\w))*)"""
    r"""(?P<close>(?:["'”’»)\]]|\ ["”](?=\s|$)|\ ?\[\d{1,3}\])*)"""
    r"""(?P<gap>\s*)"""
)
_NEXT = re.compile(r"""(?P<open>(?:["'“‘«(\[¿¡•*]\s?|--\s?|\.\.\.\s?)*)(?P<word>[\w$£€#@]+)(?P<dot>\.?)""")
_LAST_WORD = re.compile(r"[\w.]*$")
_INITIALS = re.compile(r"(?:[^\W\d][a-z]?\.)+[^\W\d]|[A-ZÀ-Þ]|[A-Z]\.[A-Z][a-z]")
_SPEECH_TAG = re.compile(r"(?:[A-Z][\w.'’-]* ){1,3}(?:said|asked|says|asks|shouted|yelled|cried|replied|wrote)[.,]")
_AFTER_STOP = re.compile(r"""[.!?]["'”’)]* +["'“‘(]*[a-z]""")
_TRIMMED = re.compile(r"\S(?:.*\S)?")


def sentence_spans(text: str) -> list[Span]:
    """The start, end and paragraph of each sentence. Together they hold all the text but the space between them."""
    spans: list[Span] = []
    # A text without any capitals is split as if each full stop had one after it.
    cased = _AFTER_STOP.sub(lambda match: match[0].upper(), text) if text.islower() else text
    for number, line in enumerate(_TRIMMED.finditer(cased)):
        for start, end in _sentences(line[0]):
            spans.extend((line.start() + a, line.start() + b, number) for a, b in _pieces(line[0], start, end))
    return spans


def breaks_between(line: str, following: str) -> bool:
    """Whether a sentence ends with a line, as it does not after "Dr."."""
    tail = line[-40:].strip()
    return any(end == len(tail) for _, end in _sentences(f"{tail} {following[:40].strip()}"))


def _sentences(paragraph: str) -> Iterator[tuple[int, int]]:
    start = 0
    for end in _END.finditer(paragraph):
        if _is_boundary(paragraph, start, end):
            yield start, end.start("gap")
            start = end.end()
    yield start, len(paragraph)


def _is_boundary(paragraph: str, start: int, end: re.Match[str]) -> bool:
    following = _NEXT.match(paragraph, end.end())
    if following is None:
        return False
    word = following["word"]
    if word[0].islower() and (word.islower() or not end["gap"]):  # but "eBay" may open a sentence
        return False
    last = _LAST_WORD.search(paragraph[max(start, end.start() - 20) : end.start()])
    before = last[0] if last else ""
    if end.start() - start < 4 and (not before or before.isdigit()):
        return False  # the number of a list item, or an opening ellipsis
    opener = word.lower() in _OPENERS and not (len(word) == 1 and following["dot"])
    if not end["gap"]:
        # A lost space, unless this is a web address, a decimal or a run of initials.
        plain = len(before) > 1 and "." not in before and before.lower() not in _TITLES
        return plain and word.istitle() and (opener or (before.islower() and len(word) > 2 and not following["dot"]))
    mark = end["mark"]
    if mark[-1] in "!?":
        if end["close"]:
            return opener or not (end["close"][-1] in ")]" or _SPEECH_TAG.match(paragraph, end.end()))
        return opener or before not in {"Yahoo", "Jeopardy", "E"}
    if mark != ".":
        return bool(end["close"]) or mark.count(".") > 3 or (opener and word != "I")
    if end["close"] and end["close"][-1] not in ")]":
        return True
    if before.lower() in _TITLES and not (before == "V" and opener):
        return bool(end["close"] or before.islower()) and opener and before not in {"v", "vs", "e.g", "i.e", "cf"}
    if before.lower() in _BEFORE_NUMBERS and word[0].isdigit():
        return False
    listed = before.lower() in _ABBREVIATIONS or before in _CAPITALIZED_ABBREVIATIONS
    if listed or _INITIALS.fullmatch(before) or _CONTRACTION.fullmatch(before):
        quotation = following["open"][:1] in {'"', "“"} and word[0].isupper()
        return (opener and "(" not in following["open"]) or quotation
    return True


def _pieces(paragraph: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A sentence whole, or in pieces if it is longer than any real one."""
    while end - start > MAX_SENTENCE_CHARS:
        space = paragraph.rfind(" ", start + 1, start + MAX_SENTENCE_CHARS)
        cut = space if space > 0 else start + MAX_SENTENCE_CHARS
        yield start, start + len(paragraph[start:cut].rstrip())
        start = cut
        while paragraph[start].isspace():
            start += 1
    yield start, end
