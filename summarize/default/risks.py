"""The prices of the editor's faults, by where each can arise."""

from dataclasses import dataclass

import numpy as np

from themeflow.summarize.default import faults
from themeflow.summarize.default.critic import shipped_critic
from themeflow.summarize.default.features import read_features
from themeflow.summarize.default.links import same_article
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.options import Options
from themeflow.summarize.default.plan import Floats
from themeflow.summarize.default.settings import Settings

# The models learned from stories with ample text. In little, they would leave out what the story needs.
_AMPLE = 900  # words


@dataclass(frozen=True)
class Risks:
    """Each wording pays `anywhere`, and `first` more as the first. The others are as in `search.Problem`."""

    anywhere: Floats
    first: Floats
    undated: Floats
    unclear: Floats
    retold: Floats


def price_risks(material: Material, options: Options, settings: Settings, room: float) -> Risks:
    """With twice the `room`, twice as much is worth telling."""
    sentence, position = options.sentence, material.sentences["position"].to_numpy()
    price = settings.caution * min(sum(source.text.count(" ") for source in material.sources) / _AMPLE, 1)
    retelling = explaining = names = np.zeros((len(position),) * 2)
    if price:
        critic, features = shipped_critic(), read_features(material)
        retelling, explaining = critic.retelling(features), critic.explaining(features)
        names = features["names"]
    stray = price * settings.stray / room * faults.straying(material)
    deep = price * settings.depth * np.log1p(np.maximum(position - 1, 0))
    # However little there is, nothing is gained by what is stale or by a poor opening.
    stale = settings.caution * settings.stale * faults.staleness(material)
    buried = settings.buried * faults.burying(material) + settings.sunk * np.log1p(position)
    # Below its article's lead, a sentence may be read as part of another article's story.
    midway = (settings.midway + settings.nameless * (names == 0)) * (position > 0)
    switch = (settings.switch + midway) * ~same_article(material.sentences)
    dropped = options.datable(len(position))[sentence] & ~options.dated
    retold = faults.repetition(material, options, retelling)
    return Risks(
        anywhere=(stray + deep + stale)[sentence] + price * settings.lost * _words_cut(material, options),
        # The first sentence is rated as an opener, which covers its being clear and worth its words.
        first=(settings.caution * buried - stray)[sentence],
        undated=np.where(dropped, price * settings.undated, 0.0),
        unclear=price * (settings.unclear * faults.unclearness(material, explaining) + switch),
        retold=np.multiply(retold, settings.caution * settings.retold, out=retold, where=np.isfinite(retold)),
    )


def _words_cut(material: Material, options: Options) -> Floats:
    worded = zip(options.sentence.tolist(), options.wordings, strict=True)
    cuts = (sum(material.sources[row].text.count(" ", cut.start, cut.end) for cut in own.cuts) for row, own in worded)
    return np.fromiter(cuts, np.float64)
