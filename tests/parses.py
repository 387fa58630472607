"""Dependency parses spelled out by hand, so that tests of linguistic rules need no model."""

from themeflow.etl.stage import Inputs
from themeflow.sql import table_frame, table_schemas

_POS = {
    "NNP": "PROPN", "NN": "NOUN", "VB": "VERB", "MD": "AUX", "JJ": "ADJ", "RB": "ADV", "PRP": "PRON", "WP": "PRON",
    "WDT": "PRON", "DT": "DET", "IN": "ADP", "RP": "ADP", "TO": "PART", "POS": "PART", "CD": "NUM", "CC": "CCONJ",
}  # fmt: skip


def parsed(*sentences, date=None, document_id="d", title=None):
    """One document from sentences like "Police/NNS/nsubj/1 arrested:arrest/VBD/ROOT/1 Vey/NNP/dobj/1/PERSON".

    Each token is text[:lemma]/tag/dep/head[/entity type]; heads count from 0.
    """
    sentence_rows, token_rows, offset = [], [], 0
    for position, spelled in enumerate(sentences):
        sentence_id, text, previous, quoted = f"{document_id}-{position}", "", "", False
        for i, token in enumerate(spelled.split()):
            word, tag, dep, head, entity = [*token.split("/"), ""][:5]
            word, _, lemma = word.partition(":") if word != ":" else (word, "", "")
            pos = "AUX" if dep.startswith("aux") else next((p for t, p in _POS.items() if tag.startswith(t)), "PUNCT")
            closing = word in {",", ".", "'s", "n't"} or (word == '"' and quoted)
            text += "" if not text or closing or (quoted and text.endswith('"')) else " "
            quoted ^= word == '"'
            stop = pos not in {"PROPN", "NOUN", "VERB", "ADJ", "ADV", "NUM"}
            row = (i, len(text), word, (lemma or word).lower(), pos, tag, dep, int(head), entity)
            token_rows.append((document_id, sentence_id, *row, bool(entity) and entity != previous, quoted, stop))
            text, previous = text + word, entity
        sentence_rows.append((document_id, sentence_id, position, 0, offset, offset + len(text), text, 0.0, True))
        offset += len(text) + 1
    text = " ".join(row[6] for row in sentence_rows)
    given = {"document_id": document_id, "source": "test", "title": title, "date": date, "text": text, "dropped": False}
    documents = table_frame("documents", [tuple(map(given.get, table_schemas()["documents"]))])
    return Inputs(
        {
            "documents": documents.drop("collection"),
            "headings": documents.select("document_id", "title", "url"),
            "sentences": table_frame("sentences", sentence_rows),
            "tokens": table_frame("tokens", token_rows),
        }
    )
