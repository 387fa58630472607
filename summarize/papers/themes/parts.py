"""The extraction, compression and ordering methods of Harabagiu and Lacatusu (2010), section 4.

Rows are those of `Collection.sentences`. The three kinds of function are:

    extract(collection) -> a score for each row; if themed, the score's terms, with a column for each theme
    compress(collection, row, the rows chosen before it) -> edits
    order(collection, rows from the best score down) -> the same rows in reading order
"""

from dataclasses import dataclass

_PACKAGE = "themeflow.summarize.papers.themes"


@dataclass(frozen=True)
class Part:
    """`place` is the function's "module:name" in this package. A `themed` part works on topic themes."""

    label: str
    description: str
    place: str
    stages: tuple[str, ...] = ("parse",)
    themed: bool = False

    @property
    def function(self) -> str:
        return f"{_PACKAGE}.{self.place}"


EXTRACTORS = (
    Part("em1", "topic signatures", "extract.signatures:by_signatures", ("signatures",)),
    Part("em2", "topic relations", "extract.relations:by_relations", ("relations",)),
    Part("em3", "labelled segments", "extract.segments:by_segments", ("relations", "segment_labels")),
    Part("em4", "frames", "extract.templates:by_templates", ("frames",)),
    Part("em5", "the theme graph", "extract.themes:by_theme_graph", ("themes",), themed=True),
    Part("em6", "the theme list", "extract.themes:by_theme_list", ("themes",), themed=True),
)
COMPRESSORS = (
    Part("cm0", "whole sentences", "compress.whole:keep_whole"),
    Part("cm1", "repeated elements dropped", "compress.basic_elements:drop_seen_elements", ("signatures",)),
    Part("cm2", "words deleted", "compress.word_deletion:delete_words", ("theme_selection",), themed=True),
)
ORDERERS = (
    Part("om1", "by topic and date", "order.chronology:order_by_chronology", ("segments",)),
    Part("om2", "by content model", "order.content_model:order_by_content_model", ("content_model",)),
    Part("om3", "by the theme list", "order.themes:order_by_theme_list", ("themes",), themed=True),
    Part("om4", "by the theme graph", "order.themes:order_by_theme_graph", ("themes",), themed=True),
)
