"""Keeping sentence vectors. They are no stage, since articles share them: a sentence is embedded once."""

from collections.abc import Sequence

import polars as pl

from themeflow.etl.meaning.files import ENCODER
from themeflow.etl.parse.model import model_version
from themeflow.progress import notice, progress
from themeflow.sql import table_frame
from themeflow.types import fingerprint
from themeflow.workspace.session import Session
from themeflow.workspace.stages import recipe

_ENCODER = fingerprint(1, *ENCODER.files.values())  # raise the number when the same sentence would get other bytes
_TABLES = ("sentence_vectors", "document_signs")
_DOCUMENTS_A_COMMIT = 200
_DOCUMENTS_A_THREAD = 20


def unembedded(session: Session, collections: Sequence[str] | None) -> pl.DataFrame:
    """The `collection` and `document_id` of what lacks current vectors, in some collections or in all."""
    if not session.database.run("status/has_table", name="document_signs").item():
        return session.database.run("runner/members", collections=collections)
    return session.database.run("vectors/missing", collections=collections, encoder=_ENCODER, parse=_parse(session))


def embed_articles(session: Session, collections: Sequence[str] | None, jobs: int | None = None) -> None:
    """Their sentences must be up to date. Collections that could not be built are left out."""
    missing = unembedded(session, collections).filter(~pl.col("collection").is_in(list(session.failures)))
    ids = missing["document_id"].unique(maintain_order=True).to_list()
    if not ids:
        return
    from themeflow.workspace.building.pool import worker_count

    notice(f"Embedding {len(ids):,} {'article' if len(ids) == 1 else 'articles'} for questions.")
    threads = worker_count(1 + len(ids) // _DOCUMENTS_A_THREAD, jobs)
    with progress("Embedding articles", len(ids)) as advance:
        for start in range(0, len(ids), _DOCUMENTS_A_COMMIT):
            batch = ids[start : start + _DOCUMENTS_A_COMMIT]
            _embed(session, batch, threads)
            advance(len(batch))


def _embed(session: Session, ids: list[str], threads: int) -> None:
    from themeflow.etl.meaning.encoder import embed, signs

    database, parse = session.database, _parse(session)
    rows = database.run("vectors/sentences", ids=ids, encoder=_ENCODER)
    texts = rows.filter(pl.col("vector").is_null())["text"].unique(maintain_order=True).to_list()
    made = dict(zip(texts, embed(texts, threads), strict=True))
    vectors = [(id, digest, known or made[text]) for id, digest, text, known in rows.iter_rows()]
    own: dict[str, list[bytes]] = {id: [] for id in ids}
    for id, _, vector in vectors:
        own[id].append(vector)
    with database.transaction():
        forget_vectors(session, ids)
        database.insert("sentence_vectors", table_frame("sentence_vectors", vectors))
        index = ((id, _ENCODER, parse, signs(own[id])) for id in ids)
        database.insert("document_signs", table_frame("document_signs", index))


def forget_vectors(session: Session, ids: Sequence[str]) -> None:
    for table in _TABLES:
        session.database.delete(table, "document_id", ids)


def _parse(session: Session) -> str:
    return recipe("parse", model_version(session.model))
