"""The spaCy model, run on sentences whose boundaries are known."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from themeflow.etl.model import locate_model


class Pipeline:
    def __init__(self, folder: str) -> None:
        import spacy

        self.nlp = spacy.load(folder, exclude=["senter"])

    def parse(self, sentences: Sequence[str]) -> list[dict[str, list[Any]]]:
        from spacy.tokens import Doc

        docs, starts = [], []
        for sentence in sentences:
            kept = [t for t in self.nlp.make_doc(sentence) if not t.is_space]
            starts.append([t.idx for t in kept])
            docs.append(
                Doc(
                    self.nlp.vocab,
                    [t.text for t in kept],
                    [bool(t.whitespace_) for t in kept],
                    sent_starts=[True] + [False] * (len(kept) - 1),
                )
            )
            for a, b in zip(docs[-1], kept):
                a.norm_ = b.norm_
        return [
            {
                "position": list(range(len(doc))),
                "start_char": start,
                "text": [t.text for t in doc],
                "lemma": [t.lemma_.lower() for t in doc],
                "pos": [t.pos_ for t in doc],
                "tag": [t.tag_ for t in doc],
                "dep": [t.dep_ for t in doc],
                "head": [t.head.i for t in doc],
                "entity": [t.ent_type_ for t in doc],
                "entity_start": [t.ent_iob == 3 for t in doc],
                "stop": [t.is_stop or t.is_punct for t in doc],
            }
            for doc, start in zip(self.nlp.pipe(docs), starts)
        ]


@cache
def load_pipeline(model: str | None) -> Pipeline:
    return Pipeline(locate_model(model))
