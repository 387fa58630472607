"""What every benchmark is given, and how its tables reach the docs."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent


@dataclass(frozen=True)
class Bench:
    """`data` holds the corpora. `work` is scratch space that benchmarks share, and that a later run may reuse.

    A timing is the median of so many `times`.
    """

    data: Path
    work: Path
    times: int = 3

    def workspace(self, corpus: str) -> Path:
        """The workspace in which each topic of a corpus is a collection."""
        return self.work / corpus


def markdown(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, *rows]
    cells = ["| " + " | ".join(str(cell).replace("|", r"\|") for cell in line) + " |" for line in lines]
    return "\n".join([cells[0], "|" + "---|" * len(header), *cells[1:]])


def publish(name: str, table: str, root: Path = ROOT) -> None:
    """Put a table between `<!-- table NAME -->` and `<!-- end -->`, wherever a page has that pair."""
    place = re.compile(rf"(<!-- table {re.escape(name)} -->\n).*?(<!-- end -->)", re.DOTALL)
    published = (root / "README.md", root / "benchmarks/RESULTS.md", *root.glob("docs/*.md"))
    pages = [page for page in published if place.search(page.read_text("utf-8"))]
    if not pages:
        raise LookupError(f"No page has a place for the table {name}.")
    for page in pages:
        page.write_text(place.sub(lambda found: f"{found[1]}{table}\n{found[2]}", page.read_text("utf-8")), "utf-8")
