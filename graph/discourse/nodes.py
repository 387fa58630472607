"""The sentence_nodes stage: a collection's articles, sentences and entities, on which the other layers rest."""

import polars as pl

from themeflow.etl.stage import Frames, Inputs


def sentence_nodes(inputs: Inputs) -> Frames:
    sentences = inputs["sentences"]
    mentioned = (
        inputs["mentions"]
        .join(inputs["identities"], "mention_id")
        .join(sentences.select("sentence_id").with_row_index("row"), "sentence_id")
        .unique(["row", "entity_id"])
        .sort("row", "entity_id")
    )
    return {
        "Document": inputs["documents"]
        .join(inputs["headings"], "document_id", maintain_order="left")
        .select(pl.col("document_id").alias("id"), "date", "title", "url"),
        "Sentence": sentences.select(
            pl.col("sentence_id").alias("id"), "text", "document_id", "position", needs=pl.lit(None, pl.List(pl.String))
        ),
        "Entity": inputs["entity_profiles"].select(
            # Where the rest of the workspace gives another identity, the runner sets it.
            id="entity_id",
            name="name",
            type="type",
            description="description",
            identity="name_id",
        ),
        "CONTAINS": sentences.select(source="document_id", target="sentence_id"),
        "MENTIONS": mentioned.select(source="sentence_id", target="entity_id"),
    }
