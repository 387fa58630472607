"""Day-level dates against TimeBank and AQUAINT, end to end from the text of each article."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from xml.etree import ElementTree

import polars as pl

from benchmarks.bench import Bench, markdown
from themeflow.etl.annotate.times import times
from themeflow.etl.parse.stage import parse
from themeflow.etl.stage import Frames, Inputs

Day = tuple[str, int, int, str]  # document, first character, one past the last, value
_DAY = re.compile(r"\d{4}-\d\d-\d\d")


@dataclass(frozen=True)
class Article:
    id: str
    date: date
    text: str
    days: list[Day]


def read_article(path: Path) -> Article:
    root = ElementTree.parse(path).getroot()
    body, created = next(root.iter("TEXT")), next(root.iterfind("DCT/TIMEX3"))
    text, days = body.text or "", []
    for element in body:
        inner = "".join(element.itertext())
        if element.get("type") in ("DATE", "TIME") and (day := _DAY.match(element.get("value", ""))):
            days.append((path.stem, len(text), len(text) + len(inner), day[0]))
        text += inner + (element.tail or "")
    # The readers undo old-style quotes and hard wraps; here that must leave the offsets as they are.
    text = re.sub(r"(?<!\n)\n(?!\n)", " ", text.replace("``", ' "').replace("''", '" '))
    return Article(path.stem, date.fromisoformat(created.attrib["value"][:10]), text, days)


def parse_articles(articles: list[Article]) -> Frames:
    documents = pl.DataFrame([(a.id, a.date, a.text) for a in articles], ["document_id", "date", "text"], orient="row")
    return {"documents": documents, **parse(Inputs({"documents": documents}))}


def predicted(frames: Frames) -> list[Day]:
    found = times(Inputs(frames))["times"].filter(pl.col("unit") == "day", pl.col("value").is_not_null())
    starts = dict(frames["sentences"].select("sentence_id", "start_char").iter_rows())
    offsets = frames["tokens"].select("sentence_id", start_token="position", offset="start_char")
    rows = found.join(offsets, on=["sentence_id", "start_token"]).select(
        "document_id", "sentence_id", "offset", "text", "value"
    )
    return [
        (document, starts[id] + at, starts[id] + at + len(text), value)
        for document, id, at, text, value in rows.iter_rows()
    ]


def overlap(a: Day, b: Day) -> bool:
    return a[0] == b[0] and a[1] < b[2] and b[1] < a[2]


def score(articles: list[Article], frames: Frames) -> dict[str, float]:
    """A date is right when it overlaps the gold expression and names the same day."""
    gold, found = [day for article in articles for day in article.days], predicted(frames)
    pairs = [(a, b) for a in gold for b in found if a[3] == b[3] and overlap(a, b)]
    return {
        "days": len(gold),
        "right": len({a for a, _ in pairs}) / len(gold),
        "precision": len({b for _, b in pairs}) / len(found),
        "same_span": sum(a == b for a, b in pairs) / len(pairs),
    }


def tables(bench: Bench) -> Iterator[tuple[str, str]]:
    rows = []
    for corpus, use in (("AQUAINT", "development"), ("TimeBank", "held out")):
        articles = [read_article(path) for path in sorted((bench.data / "gold/time" / corpus).glob("*.tml"))]
        figures = score(articles, parse_articles(articles))
        rows.append([f"{corpus} ({use})", figures.pop("days"), *(f"{value:.3f}" for value in figures.values())])
    yield "times", markdown(["corpus", "gold days", "right", "precision", "same span, of those right"], rows)
