"""The risk that an editor finds fault with a wording, as minus the logarithm of the chance that none is found.

Such risks add up over a text, as the chances multiply.
"""

from collections import defaultdict

import numpy as np
from numpy.typing import ArrayLike

from themeflow.summarize.default.links import same_article
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.options import Options
from themeflow.summarize.default.plan import Floats
from themeflow.summarize.default.wordings import survives

_LEAST_CHANCE = 0.02
# A first report and a later one are alike mostly in their tolls, and the outdated one is cut.
_WITHOUT_ITS_TOLL = 0.4
# A writer's own return to a fact mostly adds to it, and is seldom taken for a repeat.
_ELABORATING = 0.4
# The share of the doubt about a sentence that is left once its overtaken words are cut.
_ONCE_CUT = 0.15


def risk(chance_of_none: ArrayLike) -> Floats:
    return np.asarray(-np.log(np.maximum(chance_of_none, _LEAST_CHANCE)))


def burying(material: Material) -> Floats:
    return risk(material.sentences["opener"].to_numpy())


def straying(material: Material) -> Floats:
    """A middling worth is a detail that an editor lets stand, so only a low one counts for much."""
    return risk(1 - (1 - material.sentences["worth"].to_numpy()) ** 1.5)


def staleness(material: Material) -> Floats:
    """Words that are known to be overtaken are always cut, which often leaves a sentence current."""
    doubt = 1 - material.sentences["current"].to_numpy()
    return risk(1 - doubt * np.array([_ONCE_CUT if source.barred else 1 for source in material.sources]))


def unclearness(material: Material, explaining: Floats) -> Floats:
    """`[a, b]` is the risk that b presumes something that a does not give."""
    return risk(1 - (1 - material.sentences["alone"].to_numpy()) * (1 - explaining))


def repetition(material: Material, options: Options, retelling: Floats) -> Floats:
    """`[w, s]` is the risk that wording w reads as a repeat of sentence s; infinite where that is known."""
    noticed = np.minimum(retelling * np.where(same_article(material.sentences), _ELABORATING, 1), 1 - _LEAST_CHANCE)
    chances = retelling_chances(material, options, np.where(same_fact_chances(material) == 1, 1, noticed))
    return np.where(chances == 1, np.inf, risk(1 - chances))


def same_fact_chances(material: Material) -> Floats:
    """`[a, b]` is the stored chance that two different candidates, as they stand, tell one fact."""
    row_of = material.row_of
    chances = np.zeros((len(row_of), len(row_of)))
    for id, other, chance, _, _ in material.retellings.iter_rows():
        if id in row_of and other in row_of:
            chances[row_of[id], row_of[other]] = chance
    return chances


def retelling_chances(material: Material, options: Options, uncut: Floats) -> Floats:
    """`[w, s]` is the chance that wording w keeps something that sentence s tells too. `uncut` has it for sentences."""
    row_of, barred = material.row_of, [source.barred for source in material.sources]
    spans = defaultdict(list)
    for id, other, _, start, end in material.retellings.iter_rows():
        if id in row_of and other in row_of:
            spans[row_of[id]].append((row_of[other], start, end))
    chances = np.asarray(np.maximum(uncut, np.eye(len(row_of)))[options.sentence])
    for number, (row, wording) in enumerate(zip(options.sentence.tolist(), options.wordings, strict=True)):
        for cut in wording.cuts:
            outdated = not all(survives(start, end, [cut]) for start, end in barred[row])
            for other, start, end in spans[row]:
                if cut.start <= start and end <= cut.end:
                    chances[number, other] = 0
                elif outdated and cut.start < end <= cut.end:
                    chances[number, other] = min(chances[number, other], _WITHOUT_ITS_TOLL)
    return chances
