"""The forty methods of Table VI: each is an extractor, a compressor and an orderer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from themeflow.errors import UsageError
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Method, Pick, Request
from themeflow.summarize.papers.themes.parts import COMPRESSORS, EXTRACTORS, ORDERERS, Part

_KINDS = {"em": ("extractor", EXTRACTORS), "cm": ("compressor", COMPRESSORS), "om": ("orderer", ORDERERS)}
_LABEL = re.compile(r"[eco]m\d+")


@dataclass(frozen=True)
class Combination:
    extractor: Part
    compressor: Part
    orderer: Part

    @property
    def parts(self) -> tuple[Part, Part, Part]:
        return self.extractor, self.compressor, self.orderer

    @property
    def label(self) -> str:
        return "+".join(part.label for part in self.parts)

    @property
    def stranded(self) -> list[Part]:
        """The parts that need themes which the extractor does not give."""
        return [] if self.extractor.themed else [part for part in self.parts if part.themed]

    def __call__(self, collection: Collection, request: Request) -> Sequence[Pick]:
        from themeflow.summarize.papers.themes.staged import summarize_in_stages

        compressor = COMPRESSORS[0] if request.verbatim else self.compressor
        return summarize_in_stages(collection, request.budget, self.extractor, compressor, self.orderer)


def _numbered() -> dict[Combination, Method]:
    every = (Combination(e, c, o) for c, e, o in product(COMPRESSORS, EXTRACTORS, ORDERERS))
    possible = sorted((c for c in every if not c.stranded), key=lambda c: c.extractor.themed)
    return {
        combination: Method(
            f"mds{number}",
            "{}: chosen by {}; {}; ordered {}.".format(combination.label, *(p.description for p in combination.parts)),
            combination,
            (*dict.fromkeys(stage for part in combination.parts for stage in part.stages), "same_facts"),
        )
        for number, combination in enumerate(possible, 1)
    }


COMBINATIONS = _numbered()
METHODS = tuple(COMBINATIONS.values())


def is_combination(name: str) -> bool:
    return "+" in name or bool(_LABEL.fullmatch(name))


def combine(name: str) -> Method:
    """The method that `em6+cm2+om1` names. Parts come in any order; CM0 and OM1 stand in for those left out."""
    chosen: dict[str, Part] = {}
    for label in map(str.strip, name.split("+")):
        if not _LABEL.fullmatch(label):
            raise UsageError(f"{label!r} is not a part of a method. Join em1-em6, cm0-cm2 and om1-om4 with +.")
        kind, known = _KINDS[label[:2]]
        part = next((part for part in known if part.label == label), None)
        if part is None:
            raise UsageError(f"There is no {kind} {label}: choose from {known[0].label} to {known[-1].label}.")
        if kind in chosen:
            raise UsageError(f"A method has one {kind}, but {name} names {chosen[kind].label} and {label}.")
        chosen[kind] = part
    if "extractor" not in chosen:
        raise UsageError(f"{name} chooses no sentences: add an extractor, em1 to em6.")
    combination = Combination(
        chosen["extractor"], chosen.get("compressor", COMPRESSORS[0]), chosen.get("orderer", ORDERERS[0])
    )
    for part in combination.stranded:
        raise UsageError(
            f"{part.label} works on the themes of the chosen sentences, but {combination.extractor.label} chooses by "
            f"{combination.extractor.description}, not by themes. Use it with em5 or em6."
        )
    return COMBINATIONS[combination]
