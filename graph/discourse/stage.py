"""The discourse stage: a collection's articles, sentences and entities, and the edges between its sentences."""

import polars as pl

from themeflow.etl.coreference.linking import link_entities
from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.discourse.indicators import Linker
from themeflow.graph.discourse.profiles import build_profiles
from themeflow.graph.discourse.redundancy import find_redundancy
from themeflow.graph.schema import frame_schema, graph_frame


def discourse(inputs: Inputs) -> Frames:
    profiles = build_profiles(inputs)
    redundancy = find_redundancy(inputs, profiles)
    linker = Linker(profiles, redundancy)
    sentences = [profile.sentence for profile in profiles]
    ids = [sentence.id for sentence in sentences]
    edges = sorted(linker.edges.items())
    named = inputs.shared(link_entities).join(inputs["mentions"].select("mention_id", "sentence_id"), on="mention_id")
    return {
        "Document": inputs["documents"].select(id="document_id", date="date"),
        "Sentence": _with_lists(
            "Sentence",
            [(s.id, s.text, s.document_id, s.position, _pack(n)) for s, n in zip(sentences, linker.needs, strict=True)],
        ),
        "Entity": named.select(id="entity_id", name="name", type="type")
        .sort(pl.all())
        .unique("id", keep="first", maintain_order=True),
        "CONTAINS": graph_frame("CONTAINS", ((sentence.document_id, sentence.id) for sentence in sentences)),
        "MENTIONS": graph_frame("MENTIONS", ((ids[p.row], entity) for p in profiles for entity in sorted(p.entities))),
        "DISCOURSE": _with_lists(
            "DISCOURSE",
            [(ids[s], ids[t], len(e.indicators), _pack(e.indicators), _pack(e.fulfils)) for (s, t), e in edges],
        ),
        "REDUNDANT": graph_frame(
            "REDUNDANT",
            ((ids[a], ids[b]) for a, others in enumerate(redundancy.repeats) for b in sorted(others) if a < b),
        ),
    }


def _pack(labels: set[str]) -> str | None:
    return "\n".join(sorted(labels)) if labels else None


def _with_lists(name: str, rows: list[tuple[object, ...]]) -> pl.DataFrame:
    """A graph frame from rows whose lists are packed: Polars splits strings far faster than it converts lists."""
    schema = frame_schema(name)
    lists = [column for column, dtype in schema.items() if dtype == pl.List(pl.String)]
    packed = pl.DataFrame(rows, schema={**schema, **dict.fromkeys(lists, pl.String())}, orient="row")
    return packed.with_columns(pl.col(lists).str.split("\n").fill_null([]))
