"""The graph's one declaration. Both engines create, load and clear their storage from it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import polars as pl

Kind = Literal["STRING", "INT64", "DOUBLE", "BOOLEAN", "DATE", "STRING[]", "INT64[]", "DOUBLE[]"]

DTYPES: dict[Kind, pl.DataType] = {
    "STRING": pl.String(),
    "INT64": pl.Int64(),
    "DOUBLE": pl.Float64(),
    "BOOLEAN": pl.Boolean(),
    "DATE": pl.Date(),
    "STRING[]": pl.List(pl.String),
    "INT64[]": pl.List(pl.Int64),
    "DOUBLE[]": pl.List(pl.Float64),
}


@dataclass(frozen=True)
class Property:
    name: str
    kind: Kind
    description: str


@dataclass(frozen=True)
class Node:
    """A node label. Its frame has `id`, then the properties."""

    name: str
    description: str
    properties: tuple[Property, ...] = ()


@dataclass(frozen=True)
class Edge:
    """An edge type. Its frame has the ids `source` and `target`, then the properties. A pair may repeat."""

    name: str
    source: str
    target: str
    description: str
    properties: tuple[Property, ...] = ()


@dataclass(frozen=True)
class Layer:
    """What one stage writes. Its edges may join its own nodes and those of earlier layers.

    `fills` names a label of an earlier layer with one of its properties, which is null until this layer is built.
    That label's frame then has `id` and the property.
    """

    name: str
    description: str
    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]
    fills: tuple[tuple[str, str], ...] = ()


# In building order.
LAYERS: tuple[Layer, ...] = (
    Layer(
        "sentence_nodes",
        "Articles, their sentences and entities.",
        nodes=(
            Node(
                "Document",
                "An article.",
                (
                    Property("date", "DATE", "The day of publication, when known."),
                    Property("title", "STRING", "The headline, if any."),
                    Property("url", "STRING", "Where it was published, when known."),
                ),
            ),
            Node(
                "Sentence",
                "A sentence of an article.",
                (
                    Property("text", "STRING", "The sentence as it reads."),
                    Property("document_id", "STRING", "The id of its article."),
                    Property("position", "INT64", "Its place in the article."),
                    Property("needs", "STRING[]", "What an earlier sentence must supply for this one to make sense."),
                ),
            ),
            Node(
                "Entity",
                "A person, place, organization or other named thing.",
                (
                    Property("name", "STRING", "What the articles call it."),
                    Property("type", "STRING", "Its kind, such as PERSON or ORG."),
                    Property("description", "STRING", "A person's commonest title or role."),
                    Property("identity", "STRING", "The same in every collection that has it, as in `entities`."),
                ),
            ),
        ),
        edges=(
            Edge("CONTAINS", "Document", "Sentence", "The article contains the sentence."),
            Edge("MENTIONS", "Sentence", "Entity", "The sentence refers to the entity."),
        ),
    ),
    Layer(
        "theme_nodes",
        "The most relevant themes, and their sentences.",
        nodes=(
            Node(
                "Theme",
                "Something that the articles say, in any wording. Its id is the theme_id.",
                (
                    Property("label", "STRING", "The theme in a few words."),
                    Property("predicate", "STRING", "Its commonest verb."),
                    Property("relevance", "DOUBLE", "How likely it is to belong in a summary."),
                    Property("frequency", "INT64", "How often it is stated."),
                    Property("document_count", "INT64", "How many articles state it."),
                    Property(
                        "list_position", "INT64", "Its place in the list of themes, from 1. Selected ones come first."
                    ),
                ),
            ),
        ),
        edges=(
            Edge("REDUNDANT", "Sentence", "Sentence", "The two sentences state the same fact: `same_facts.repeats`."),
            Edge(
                "EXPRESSES",
                "Sentence",
                "Theme",
                "The sentence mentions the theme's event, which it may also demand, allege or deny.",
                (
                    Property("start_char", "INT64", "Where its word starts in the sentence."),
                    Property("status", "STRING", "As in `stances`: asserted or reported, if it is told as a fact."),
                    Property("negated", "BOOLEAN", "Whether it is told as not happening."),
                ),
            ),
        ),
    ),
    Layer(
        "story",
        "What still stands: the themes that replace or contradict others.",
        nodes=(),
        edges=tuple(
            Edge(
                name,
                "Theme",
                "Theme",
                description,
                (
                    Property("kind", "STRING", "As in theme_changes: release, verdict, correction, figure, ..."),
                    Property("sentence_id", "STRING", "A sentence that tells the source."),
                    Property("earlier_sentence_id", "STRING", "A sentence that tells the target."),
                ),
            )
            for name, description in (
                ("SUPERSEDES", "The source is a later development or figure: a release after an arrest."),
                ("RETRACTS", "The source corrects or withdraws the target."),
                ("DISPUTES", "The source denies the target or gives another figure, and nothing settles it."),
            )
        ),
    ),
    Layer(
        "discourse",
        "G-FLOW's approximate discourse graph.",
        nodes=(),
        edges=(
            Edge(
                "DISCOURSE",
                "Sentence",
                "Sentence",
                "The target can follow the source in a coherent text.",
                (
                    Property("weight", "INT64", "The strength of the evidence for the edge."),
                    # Not lists: Ladybug adds those to a table of edges over ten times more slowly than text.
                    Property("indicators", "STRING", "The kinds of evidence that were found, joined by commas."),
                    Property("fulfils", "STRING", "The target's needs that the source supplies, joined by commas."),
                ),
            ),
            Edge("SAME_TUPLE", "Sentence", "Sentence", "Redundant for G-FLOW: they share a tuple, or half the words."),
        ),
        fills=(("Sentence", "needs"),),
    ),
    Layer(
        "themes",
        "The themes as a graph (TH1) and as a list (TH2).",
        nodes=(),
        edges=(
            Edge(
                "COVERS",
                "Sentence",
                "Theme",
                "The sentence states the theme, or has much of what its arguments say.",
                (Property("coverage", "DOUBLE", "The summed weights of the theme's arguments that it contains."),),
            ),
            Edge(
                "COHESION",
                "Theme",
                "Theme",
                "The target occurs in or beside the source's sentences, or shares a participant with it.",
                (Property("weight", "DOUBLE", "The strength of the tie as seen from the source, up to 1."),),
            ),
            Edge(
                "COHERENCE",
                "Theme",
                "Theme",
                "The source contrasts with the target, or is its cause, its condition or an elaboration of it.",
                (
                    Property("relation", "STRING", "contrast, cause, condition or elaboration."),
                    Property("weight", "DOUBLE", "The classifier's probability for the best evidence."),
                    Property("evidence", "STRING[]", "The ids of the sentences that show the relation, best first."),
                    Property("cause", "STRING", "For a cause: the source's event, in the words of `sentence_id`."),
                    Property("effect", "STRING", "For a cause: the target's event, in that sentence's words."),
                    Property("speaker", "STRING", "For a cause: who says so, if not the writer."),
                    Property("sentence_id", "STRING", "For a cause: the first of `evidence`."),
                    Property("fits_labels", "BOOLEAN", "For a cause: whether it also holds from label to label."),
                ),
            ),
        ),
        fills=(("Theme", "list_position"),),
    ),
)

# The engines put these on every node.
COMMON_PROPERTIES = (
    Property("key", "STRING", "The primary key: unique among a workspace's nodes of one label."),
    Property("workspace", "STRING", "The id of the workspace that owns the node; `$workspace` in queries."),
    Property("collection", "STRING", "The name of the node's collection."),
    Property("id", "STRING", "Unique within the collection and label. Articles and sentences keep their table's id."),
)

BUILD = Node(
    "Build",
    "Marks a layer of a collection as complete. Its id is the layer's name.",
    (
        Property("fingerprint", "STRING", "Identifies the inputs that the layer was built from."),
        Property("schema_digest", "STRING", "Identifies the declaration that the layer was built under."),
    ),
)

NODES = {node.name: node for layer in LAYERS for node in layer.nodes} | {BUILD.name: BUILD}
EDGES = {edge.name: edge for layer in LAYERS for edge in layer.edges}


def with_dependents(name: str) -> list[Layer]:
    """A layer, and those that have edges or properties on its nodes or on theirs. Replacing it discards them."""
    found: list[Layer] = []
    for layer in LAYERS:
        touched = {*(end for edge in layer.edges for end in (edge.source, edge.target)), *dict(layer.fills)}
        if layer.name == name or any(node.name in touched for other in found for node in other.nodes):
            found.append(layer)
    return found


def frame_schema(name: str) -> pl.Schema:
    """The columns of the frame for a node label or an edge type."""
    ids, properties = (
        (["id"], NODES[name].properties) if name in NODES else (["source", "target"], EDGES[name].properties)
    )
    return pl.Schema([(column, pl.String()) for column in ids] + [(p.name, DTYPES[p.kind]) for p in properties])


def graph_frame(name: str, rows: Iterable[Sequence[Any] | Mapping[str, Any]] = ()) -> pl.DataFrame:
    """A typed frame for a node label or an edge type, from tuples in column order or from dicts."""
    return pl.DataFrame(list(rows), schema=frame_schema(name), orient="row")


def schema_digest() -> str:
    """Changes when stored graphs no longer fit the declaration. Descriptions do not count."""
    shape = [
        [(p.name, p.kind) for p in COMMON_PROPERTIES],
        [(node.name, [(p.name, p.kind) for p in node.properties]) for node in NODES.values()],
        [(e.name, e.source, e.target, [(p.name, p.kind) for p in e.properties]) for e in EDGES.values()],
    ]
    return hashlib.sha256(repr(shape).encode()).hexdigest()[:16]
