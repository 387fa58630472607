"""A collection's dependency trees at request time, from the stored parse."""

from themeflow.etl.language.syntax import Sentence, build_documents
from themeflow.summarize.collection import Collection


class Trees:
    """`collection.shared(Trees)[row]` is the tree of that row of `Collection.sentences`, linked when first asked for.

    `tokens` is the whole collection's frame, read in one query.
    """

    def __init__(self, collection: Collection) -> None:
        self.tokens = collection.sql("tokens")
        self._sentences = collection.sentences
        self._linked: dict[int, Sentence] = {}
        runs = self.tokens["sentence_id"].rle().struct.unnest()
        starts = runs["len"].cum_sum() - runs["len"]
        self._places = dict(zip(runs["value"], zip(starts, runs["len"], strict=True), strict=True))

    def __getitem__(self, row: int) -> Sentence:
        """A sentence whose tokens a user has deleted has none."""
        if row not in self._linked:
            own = self._sentences.slice(row, 1)
            id, document_id = own["sentence_id"][0], own["document_id"][0]
            if id in self._places:
                self._linked[row] = build_documents(own, own, [self.tokens.slice(*self._places[id])])[0].sentences[0]
            else:
                rest = own.select("position", "paragraph", "text", "usable").row(0)
                self._linked[row] = Sentence(id, document_id, rest[0], rest[1], rest[2], rest[3], [])
        return self._linked[row]
