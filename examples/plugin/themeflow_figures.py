"""A plug-in method: the sentences with the most amounts, in the order of the story."""

from themeflow import Collection, Method, Pick, Request

AMOUNTS = """
SELECT sentence_id, count(*) AS amounts FROM tokens
WHERE entity_start AND entity IN ('CARDINAL', 'MONEY', 'PERCENT', 'QUANTITY')
  AND document_id IN (SELECT document_id FROM documents WHERE collection = $collection)
GROUP BY sentence_id
"""


def figures(collection: Collection, request: Request) -> list[Pick]:
    ranked = collection.sentences.filter("usable").join(collection.run_sql(AMOUNTS), on="sentence_id")
    chosen: dict[str, str] = {}
    for sentence in ranked.sort(["amounts", "sentence_id"], descending=True).iter_rows(named=True):
        if request.budget.fits([*chosen.values(), sentence["text"]]):
            chosen[sentence["sentence_id"]] = sentence["text"]
    return [Pick(sentence_id) for sentence_id in sorted(chosen, key=collection.row_of.__getitem__)]


METHOD = Method("figures", "The sentences with the most amounts.", figures, needs=("parse",))
