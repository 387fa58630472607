"""Where the words stand that an edit brings into a sentence, such as a full name, a role or an acronym's long form."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

import polars as pl

from themeflow.etl.language.edits import Edit, Origin
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick

_WORD = re.compile(r"\w+")
# Words that an edit supplies for the grammar's sake. The last is that of "Vey's".
_GLUE = frozenset({"a", "an", "the", "s"})


def find_origins(collection: Collection, picks: Sequence[Pick], sentence_id: str, edit: Edit) -> list[Origin]:
    """The longest runs of its words that other sentences have. A date is worked out, and so has no origin."""
    if edit.origin:
        return [edit.origin]
    row = collection.sentences.row(collection.row_of[sentence_id], named=True)
    known = _GLUE.union(_WORD.findall(row["text"].lower()))
    words = list(_WORD.finditer(edit.replacement))
    new = [i for i, word in enumerate(words) if word[0].lower() not in known]
    if not new or edit.kind in ("date", "dated", "capital", "mend"):
        return []
    if edit.kind == "speaker":
        return _speaker_origin(collection, row["document_id"], row["position"], edit.replacement)
    names: dict[str, list[int]] = defaultdict(list)
    for id, start in collection.sql("edits/namings", id=sentence_id, low=edit.start, high=edit.end).iter_rows():
        names[id].append(start)
    cited = {collection.sentences["document_id"][collection.row_of[pick.sentence_id]] for pick in picks}

    def rank(found: tuple[Origin, str]) -> tuple[int, bool, bool]:
        """A role is taken from beside its bearer's name, and from an article that is cited anyway."""
        (id, start, end), document = found
        gap = min((max(start - name, name - end, 0) for name in names.get(id, ())), default=0)
        return gap, document != row["document_id"], document not in cited

    naming = collection.sentences.filter(pl.col("sentence_id").is_in(list(names)))
    origins = []
    while new:
        runs = [(low, high) for low in range(new[0] + 1) for high in range(new[0], len(words))]
        runs.sort(key=lambda run: (-sum(run[0] <= i <= run[1] for i in new), run[0] - run[1]))
        tries = ((sentences, *run) for sentences in (naming, collection.sentences) for run in runs)
        done = new[0]
        for sentences, low, high in tries:
            if found := list(_occurrences(sentences, edit.replacement[words[low].start() : words[high].end()])):
                origins.append(min(found, key=rank)[0])
                done = high
                break
        new = [i for i in new if i > done]
    return origins


def _speaker_origin(collection: Collection, document: str, position: int, quotation: str) -> list[Origin]:
    """The label that opens the speaker's turn. The "said" after it is nobody's word, nor is "An opinion piece"."""
    before = collection.sentences.filter(pl.col("document_id") == document, pl.col("position") < position)
    labels = _occurrences(before, quotation.partition(' said: "')[0])
    return [origin for origin, _ in labels if origin.start == 0][-1:]


def _occurrences(sentences: pl.DataFrame, phrase: str) -> Iterator[tuple[Origin, str]]:
    """Each with its document."""
    whole = re.compile(rf"(?<!\w){re.escape(phrase)}(?!\w)", re.IGNORECASE)
    having = sentences.filter(pl.col("text").str.to_lowercase().str.contains(phrase.lower(), literal=True))
    for id, document, text in having["sentence_id", "document_id", "text"].iter_rows():
        yield from ((Origin(id, *match.span()), document) for match in whole.finditer(text))
