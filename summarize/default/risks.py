"""The prices of the editor's faults, by where each can arise."""

from dataclasses import dataclass

import numpy as np

from themeflow.summarize.default import faults
from themeflow.summarize.default.critic import shipped_critic
from themeflow.summarize.default.features import read_features
from themeflow.summarize.default.links import same_article
from themeflow.summarize.default.material import Material
from themeflow.summarize.default.options import Options
from themeflow.summarize.default.plan import Floats, undated
from themeflow.summarize.default.settings import Settings

# The models learned from stories with ample candidates. Among few, they would leave out what the story needs.
_AMPLE = 25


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
    sentence, price = options.sentence, settings.caution * min(len(material.sources) / _AMPLE, 1)
    retelling = explaining = np.zeros((len(material.sources),) * 2)
    if price:
        critic, features = shipped_critic(), read_features(material)
        retelling, explaining = critic.retelling(features), critic.explaining(features)
    stray = settings.stray / room * faults.straying(material)
    stale = settings.caution * settings.stale * faults.staleness(material)  # it misleads, however little else there is
    cut = [
        sum(material.sources[row].text.count(" ", cut.start, cut.end) for cut in wording.cuts)
        for row, wording in zip(sentence.tolist(), options.wordings, strict=True)
    ]
    # Below its article's lead, a sentence may be read as part of another article's story.
    switch = settings.switch + settings.midway * (material.sentences["position"] > 0).to_numpy()
    unclear = settings.unclear * faults.unclearness(material, explaining) + switch * ~same_article(material.sentences)
    retold = faults.repetition(material, options, retelling)
    return Risks(
        anywhere=(price * stray + stale)[sentence] + price * settings.lost * np.array(cut),
        # The first sentence is rated as an opener, which covers its being clear and worth its words.
        first=price * (settings.buried * faults.burying(material) - stray)[sentence],
        undated=np.where(undated(options), price * settings.undated, 0.0),
        unclear=price * unclear,
        retold=np.multiply(retold, price * settings.retold, out=retold, where=np.isfinite(retold)),
    )
