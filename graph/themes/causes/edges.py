"""The causes that become edges. An edge is read from label to label, so it must hold of the labels too."""

import polars as pl

from themeflow.etl.language.phrases import core
from themeflow.etl.language.syntax import NOMINAL, Sentence, Token
from themeflow.etl.stage import Inputs
from themeflow.graph.themes.labels import is_told
from themeflow.graph.themes.prominence import content_words


def labelled_causes(inputs: Inputs) -> pl.DataFrame:
    """Leave out a link if a label only mentions its end ("buses stopped after the war") or may be a like event."""
    causes = inputs["causes"]
    sentences = {sentence.id: sentence for document in inputs.documents for sentence in document.sentences}
    sources = (
        inputs["theme_clusters"]
        .filter("substantive", pl.col("theme_id").is_in(pl.concat([causes["cause_id"], causes["effect_id"]]).implode()))
        .join(inputs["theme_members"], on=["theme_id", "sentence_id"])
        .select("theme_id", "sentence_id", "token")
    )
    told = {theme: sentences[id] for theme, id, i in sources.rows() if is_told(sentences[id], sentences[id].tokens[i])}

    def holds(theme: str | None, id: str, token: int) -> bool:
        return theme in told and _is_retold(sentences[id].tokens[token], told[theme])

    links = causes.select("sentence_id", "cause_id", "cause_token", "effect_id", "effect_token").rows()
    kept = [holds(cause, id, i) and holds(effect, id, j) for id, cause, i, effect, j in links]
    return causes.filter(pl.Series(kept, dtype=pl.Boolean))


def _is_retold(word: Token, sentence: Sentence) -> bool:
    """Whether the sentence has more than half of the words of this event's phrase. "Dead" alone could be anyone."""
    own = content_words(core(word))
    telling = word.pos in NOMINAL or len(own) > 1
    return word in sentence.tokens or (telling and 2 * len(own & content_words(sentence.tokens)) > len(own))
