"""The risk that an editor finds fault with a wording, as minus the logarithm of the chance that none is found.

Such risks add up over a text, as the chances multiply.
"""

from collections import defaultdict

import numpy as np
from numpy.typing import ArrayLike

from themeflow.summarize.default.material import Material
from themeflow.summarize.default.options import Options
from themeflow.summarize.default.plan import Floats

_LEAST_CHANCE = 0.02
# A first report and a later one are alike mostly in their tolls, and the outdated one is cut.
_WITHOUT_ITS_TOLL = 0.4
_DOUBTFUL, _STEEP = 0.6, 4.0


def risk(chance_of_none: ArrayLike) -> Floats:
    return np.asarray(-np.log(np.maximum(chance_of_none, _LEAST_CHANCE)))


def unfitness(material: Material, quality: str) -> Floats:
    """For each candidate, the risk that it lacks a quality of the table `fitness`.

    A likely fault weighs more again, so that a brief with little to choose from ends early.
    """
    chances = material.sentences[quality].to_numpy()
    return np.asarray(risk(chances) + (quality != "opener") * _STEEP * np.maximum(_DOUBTFUL - chances, 0))


def same_fact_chances(material: Material) -> Floats:
    """`[a, b]` is the chance that two different candidates, as they stand, tell one fact."""
    row_of = material.row_of
    chances = np.zeros((len(row_of), len(row_of)))
    for id, other, chance, _, _ in material.retellings.iter_rows():
        if id in row_of and other in row_of:
            chances[row_of[id], row_of[other]] = chance
    return chances


def retelling_chances(material: Material, options: Options) -> Floats:
    """`[w, s]` is the chance that wording w keeps something that sentence s tells too."""
    row_of = material.row_of
    spans = defaultdict(list)
    for id, other, _, start, end in material.retellings.iter_rows():
        if id in row_of and other in row_of:
            spans[row_of[id]].append((row_of[other], start, end))
    chances = np.asarray(np.maximum(same_fact_chances(material), np.eye(len(row_of)))[options.sentence])
    for number, (row, wording) in enumerate(zip(options.sentence.tolist(), options.wordings, strict=True)):
        for cut in wording.cuts:
            outdated = any(cut.start <= start and end <= cut.end for start, end in material.sources[row].barred)
            for other, start, end in spans[row]:
                if cut.start <= start and end <= cut.end:
                    chances[number, other] = 0
                elif outdated and cut.start < end <= cut.end:
                    chances[number, other] = min(chances[number, other], _WITHOUT_ITS_TOLL)
    return chances
