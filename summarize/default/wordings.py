"""The ways in which one sentence may be shown: its cuts and its references' forms, combined."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product
from typing import NamedTuple

from themeflow.etl.language.edits import Edit, apply_edits

# All the subsets of so many cuts are tried, and both forms of so many references.
_FREE_CUTS = 4
_FREE_REFERENCES = 2
# A sentence that is cut below this many words, or this share of itself, tends to say nothing.
_FEWEST_WORDS = 10
_LEAST_SHARE = 0.4
# One that must lose its overtaken words may still tell a development in fewer.
_FEWEST_SAVED = 8
_DAY_AND_YEAR, _WORD_FOLLOWS = re.compile(r"\d, \d{4}$"), re.compile(r' ["“$]?\w')
_FIRST_LETTER = re.compile(r"[\"'“‘(]*([a-z])[a-z]*\b")


class Cues(NamedTuple):
    """Terms, any of which introduces a referent. With an `article`, only in a sentence about that article's events.

    With no terms, any such sentence will do.
    """

    terms: frozenset[str]
    article: str | None = None


@dataclass(frozen=True, slots=True)
class Need:
    """A span that depends on what came before it: a row of `needs`."""

    start: int
    end: int
    kind: str
    cues: Cues
    clear: bool
    first: str | None
    later: str | None


@dataclass(frozen=True, slots=True)
class Source:
    """A sentence with what may be done to it. Of `required` edits that overlap, exactly one is made."""

    text: str
    optional: Sequence[Edit] = ()
    required: Sequence[Edit] = ()
    needs: Sequence[Need] = ()
    barred: Sequence[tuple[int, int]] = ()
    completions: Sequence[Edit] = ()


@dataclass(frozen=True, slots=True)
class Wording:
    """It may be shown once a cue of each of `after` has appeared, and only while none of `before` has.

    `cuts` are its optional edits, completions among them. One that `continues` must come straight after the sentence
    before it in its article. One that `presumes` leaves a description unexplained.
    """

    text: str
    edits: tuple[Edit, ...]
    cuts: tuple[Edit, ...]
    after: tuple[Cues, ...]
    before: tuple[Cues, ...]
    continues: bool
    presumes: bool = False


def wordings_of(source: Source, worth: Callable[[str], float], recurs: Callable[[Cues], bool]) -> Iterator[Wording]:
    """`worth` values a passage. `recurs` says whether another candidate could supply these cues."""
    choices = _choices(source.required)
    fewest = _FEWEST_SAVED if source.barred else max(_FEWEST_WORDS, _LEAST_SHARE * len(source.text.split()))
    for cuts in _completed(_cut_sets(source, worth), source.completions):
        if any(survives(start, end, cuts) for start, end in source.barred):
            continue
        standing = [same for same in choices if all(survives(edit.start, edit.end, cuts) for edit in same)]
        ways = list(islice(product(*standing), 8))
        for required in [way for way in ways if not _repeats_date(way)] or ways:
            made = (*cuts, *required)
            needs = [need for need in source.needs if survives(need.start, need.end, made)]
            for forms, after, before, continues in _forms(needs, recurs):
                if _disjoint(edits := sorted((*made, *forms))):
                    # A form that changes nothing has only kept cuts out of its span.
                    edits = [edit for edit in edits if edit.replacement != source.text[edit.start : edit.end]]
                    edits = _with_closed_dates(source.text, edits)
                    text = apply_edits(source.text, edits)
                    if not cuts or text.count(" ") + 1 >= fewest:
                        yield Wording(*_capitalized(source.text, text, edits), cuts, after, before, continues)


def verbatim_wordings(source: Source) -> Iterator[Wording]:
    """The sentence as it stands, with whatever that asks of the sentences before it."""
    if not source.barred:
        unclear = [need for need in source.needs if not need.clear]
        # A pronoun can be left only where its article left it, and so can a connective.
        continues = any(not need.cues.terms or need.kind == "pronoun" for need in unclear)
        continues |= any(edit.kind == "connective" for edit in source.required)
        yield Wording(source.text, (), (), tuple({need.cues for need in unclear if need.cues.terms}), (), continues)


def _choices(required: Sequence[Edit]) -> list[list[Edit]]:
    """The alternatives for each span. A date is written with its year, which `years` may take out again."""
    dated = {(edit.start, edit.end) for edit in required if edit.kind == "dated"}
    choices: list[list[Edit]] = []
    for edit in sorted(required):
        if edit.kind == "date" and edit.replacement and (edit.start, edit.end) in dated:
            continue
        if not choices or edit.start >= max(other.end for other in choices[-1]):
            choices.append([])
        choices[-1].append(edit)
    return choices


def _completed(cut_sets: Sequence[tuple[Edit, ...]], completions: Sequence[Edit]) -> Iterator[tuple[Edit, ...]]:
    """Each set of cuts with no completion, with each, and with all."""
    additions = dict.fromkeys([(), *((edit,) for edit in completions), tuple(completions)])
    return ((*cuts, *added) for cuts in cut_sets for added in additions)


def _repeats_date(edits: Sequence[Edit]) -> bool:
    written = [edit.replacement.lower().strip() for edit in edits if edit.replacement]
    return len(set(written)) < len(written)


def survives(start: int, end: int, edits: Sequence[Edit]) -> bool:
    return not any(edit.start <= start and end <= edit.end for edit in edits)


def _disjoint(edits: Sequence[Edit]) -> bool:
    return all(edits[i].end <= edits[i + 1].start for i in range(len(edits) - 1))


def _cut_sets(source: Source, worth: Callable[[str], float]) -> list[tuple[Edit, ...]]:
    """Every subset of the cuts that matter most, with and without the others that cost least for their length."""

    def density(passage: str) -> float:
        return worth(passage) / max(len(passage.split()), 1)

    troubles = [*source.barred, *((need.start, need.end) for need in source.needs if not (need.clear or need.first))]
    ranked = sorted(
        source.optional,
        key=lambda cut: (all(survives(*span, [cut]) for span in troubles), cut.start - cut.end, cut),
    )
    free, rest = ranked[:_FREE_CUTS], ranked[_FREE_CUTS:]
    cheap = [cut for cut in rest if density(source.text[cut.start : cut.end]) < density(source.text) * 0.75]
    subsets = (subset for size in range(len(free) + 1) for subset in combinations(free, size))
    return list(dict.fromkeys(_outermost([*subset, *extra]) for subset in subsets for extra in ((), cheap)))


def _outermost(cuts: Sequence[Edit]) -> tuple[Edit, ...]:
    kept: list[Edit] = []
    for cut in sorted(cuts, key=lambda cut: (cut.start, -cut.end)):
        if not kept or kept[-1].end <= cut.start:
            kept.append(cut)
    return tuple(kept)


def _forms(
    needs: Sequence[Need], recurs: Callable[[Cues], bool]
) -> Iterator[tuple[list[Edit], tuple[Cues, ...], tuple[Cues, ...], bool]]:
    """For each way that earlier sentences could have gone: the edits, the cues needed and barred, and `continues`."""
    firsts: dict[Cues, Need] = {}
    for need in needs:
        if need.cues.terms:
            firsts.setdefault(need.cues, need)
    options: list[list[bool]] = []
    for cues, need in firsts.items():
        possible = [False] * (need.clear or need.first is not None) + [True] * recurs(cues)
        both = sum(len(other) == 2 for other in options) < _FREE_REFERENCES and (need.first or need.later) is not None
        options.append(possible if both else possible[:1])
    continues = any(not need.cues.terms and not need.clear for need in needs)
    for supplied in product(*options):
        known = dict(zip(firsts, supplied, strict=True))
        edits = []
        for need in needs:
            shown = need.first if firsts.get(need.cues) is need and not known[need.cues] else need.later
            if shown is not None:
                edits.append(Edit(need.start, need.end, shown, need.kind))
        varies = (cues for cues, need in firsts.items() if (need.first or need.later) is not None)
        yield edits, tuple(c for c in known if known[c]), tuple(c for c in varies if not known[c]), continues


def _with_closed_dates(original: str, edits: list[Edit]) -> list[Edit]:
    """A year after a day takes a second comma where a word follows, which depends on the edits after it."""
    for place, edit in enumerate(edits):
        if edit.kind == "dated" and _DAY_AND_YEAR.search(edit.replacement):
            rest = apply_edits(original, [Edit(0, edit.end, "", ""), *edits[place + 1 :]])
            if _WORD_FOLLOWS.match(rest):
                edits[place] = replace(edit, replacement=f"{edit.replacement},")
    return edits


def _capitalized(original: str, text: str, edits: list[Edit]) -> tuple[str, tuple[Edit, ...]]:
    """An edit at the start may bare a lower-case word. One like "iPod" keeps its form."""
    found = _FIRST_LETTER.match(text)
    if found is None or not edits or edits[0].start > found.start(1):
        return text, tuple(edits)
    place, shift = found.start(1), 0
    for index, edit in enumerate(edits):
        inside = place - (edit.start + shift)
        if inside < 0:
            break
        if inside < len(edit.replacement):
            raised = edit.replacement[:inside] + found[1].upper() + edit.replacement[inside + 1 :]
            edits[index] = Edit(edit.start, edit.end, raised, edit.kind)
            return apply_edits(original, edits), tuple(edits)
        shift += len(edit.replacement) - (edit.end - edit.start)
    edits = sorted([*edits, Edit(place - shift, place - shift + 1, found[1].upper(), "capital")])
    return apply_edits(original, edits), tuple(edits)
