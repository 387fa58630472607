"""Coreference links against GUM's news documents: `python -m benchmarks DATA coreference`.

A link, from a mention to its antecedent, is right when both heads are the heads of gold mentions of one entity.
An end that is no gold mention makes it wrong. Recall is over all gold mentions that have an earlier one.
"""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow.etl.coreference import mentions
from themeflow.etl.stage import Inputs
from training.gum import GumDocument, parse_gum, read_gum


def gold_heads(document: GumDocument) -> dict[int, int]:
    """The entity of each character in a mention's head. A head shared by nested mentions goes to the smallest.

    GUM heads a flat name by its first word and spaCy by its last, so all of such a name counts as its head.
    """
    entities = {}
    for mention in sorted(document.mentions(), key=lambda mention: mention.start - mention.end):
        span = range(mention.start, mention.end)
        tokens = {index: document.tokens[index] for index in span}
        roots = [index for index, token in tokens.items() if token.head not in tokens]
        head = next((index for index in roots if tokens[index].relation != "punct"), roots[0])
        for index, token in tokens.items():
            if index == head or (token.head == head and token.relation.startswith("flat")):
                entities.update(dict.fromkeys(range(token.start, token.end), mention.entity))
    return entities


def judge_links(documents: list[GumDocument], inputs: Inputs, found: pl.DataFrame) -> pl.DataFrame:
    """The mentions that have an antecedent, and whether each link is `right`."""
    heads = {document.id: gold_heads(document) for document in documents}
    placed = found.join(inputs["sentences"].select("sentence_id", offset="start_char"), on="sentence_id").join(
        inputs["tokens"].select("sentence_id", "start_char", head="position"), on=["sentence_id", "head"]
    )
    places = placed.select("mention_id", "document_id", pl.col("offset") + pl.col("start_char")).iter_rows()
    gold = {mention_id: heads[document_id].get(at) for mention_id, document_id, at in places}
    links = found.filter(pl.col("antecedent_id").is_not_null())
    ends = links.select("mention_id", "antecedent_id").iter_rows()
    return links.with_columns(right=pl.Series([gold[a] is not None and gold[a] == gold[b] for a, b in ends]))


def score_links(documents: list[GumDocument], links: pl.DataFrame) -> dict[str, float]:
    chains = [[mention.entity for mention in document.mentions()] for document in documents]
    anaphors = sum(len(entities) - len(set(entities)) for entities in chains)
    right = float(links["right"].sum())
    figures = {"links": float(len(links)), "precision": right / len(links), "recall": right / anaphors}
    for kind, count, precision in links.group_by("kind").agg(pl.len(), pl.mean("right")).sort("kind").iter_rows():
        figures |= {f"{kind}_links": float(count), f"{kind}_precision": precision}
    return figures


def measure(data: Path) -> dict[str, float]:
    documents = [document for document in read_gum(data) if document.genre == "news"]
    inputs = parse_gum(documents)
    return score_links(documents, judge_links(documents, inputs, mentions(inputs)["mentions"]))


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    figures = measure(bench.data)
    kinds = {"name": "name_", "description": "description_", "pronoun": "pronoun_", "all": ""}
    rows = [[kind, int(figures[f"{key}links"]), f"{figures[f'{key}precision']:.2f}", ""] for kind, key in kinds.items()]
    rows[-1][-1] = f"{figures['recall']:.2f}"
    yield "coreference", markdown(["mention", "links", "precision", "recall"], rows)
