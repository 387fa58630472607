"""Writes the parts of the manual that come from the code: `python -m docs.generate`."""

import json
import re
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import themeflow
from themeflow.graph import schema
from themeflow.sql import schema_script, table_schemas
from themeflow.sql.views import view_scripts
from themeflow.store.settings import open_database
from themeflow.workspace.stages import STAGES

DOCS = Path(__file__).parent
_DECLARATION = re.compile(
    r"((?:^-- .*\n)+)CREATE (?:TABLE IF NOT EXISTS|OR REPLACE VIEW) (\w+)((?s:.*?));$", re.MULTILINE
)
# The table in which each id is declared.
_OWNERS = {
    "document_id": "documents",
    "sentence_id": "sentences",
    "predicate_id": "predicates",
    "theme_id": "theme_clusters",
}
# The diagram leaves out what only one method or the runner reads.
_DRAWN = (
    *("documents", "origins", "sentences", "tokens", "predicates", "arguments", "mentions", "times", "figures"),
    *("theme_clusters", "theme_members", "theme_relevance", "theme_selection"),
)


@dataclass(frozen=True)
class Relation:
    """A table or view. Each column has a name, a type and a comment."""

    description: str
    columns: list[tuple[str, str, str]]


def relations() -> dict[str, Relation]:
    """Names and types as a new workspace has them, with the comments of their declarations."""
    found = {}
    with tempfile.TemporaryDirectory() as folder, open_database(Path(folder), write=True, create=True) as database:
        for heading, name, body in _DECLARATION.findall("\n".join([schema_script(), *view_scripts().values()])):
            columns = database.execute(f"DESCRIBE {name}").select("column_name", "column_type").iter_rows()
            comments = re.findall(r"\S +-- (.+)", body)
            described = [(*column, comment) for column, comment in zip(columns, comments, strict=True)]
            found[name] = Relation(" ".join(line[3:] for line in heading.splitlines()), described)
    return found


def _table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |" for row in (head, *rows)]
    return "\n".join([lines[0], "|" + "---|" * len(head), *lines[1:]])


def _section(title: str, description: str, word: str, fields: Sequence[tuple[str, str, str]]) -> str:
    table = _table((word, "type", "meaning"), ((f"`{name}`", kind, comment) for name, kind, comment in fields))
    return "\n\n".join([f"### {title}", description, *([table] if fields else [])])


def _relation_sections(names: Iterable[str], known: dict[str, Relation]) -> str:
    stages = {table: f" Stage: `{stage.name}`." for stage in STAGES.values() for table in stage.tables}
    return "\n\n".join(
        _section(name, known[name].description + stages.get(name, ""), "column", known[name].columns) for name in names
    )


def _table_diagram() -> str:
    lines = ["erDiagram"]
    for table in _DRAWN:
        ids = [column for column in table_schemas()[table] if _OWNERS.get(column, table) != table]
        implied = {"document_id"} if "sentence_id" in ids else set()
        implied |= {"sentence_id"} if "predicate_id" in ids else set()
        lines += [f"    {_OWNERS[column]} ||--o{{ {table} : {column}" for column in ids if column not in implied]
    return _mermaid(lines)


def _mermaid(lines: Sequence[str]) -> str:
    return "\n".join(["```mermaid", *lines, "```"])


def _graph() -> str:
    def fields(properties: Iterable[schema.Property]) -> list[tuple[str, str, str]]:
        return [(p.name, p.kind, p.description + filled.get(p, "")) for p in properties]

    filled = {
        p: f" Stage: `{layer.name}`."
        for layer in schema.LAYERS
        for label, name in layer.fills
        for p in schema.NODES[label].properties
        if p.name == name
    }
    stage = {part.name: f" Stage: `{layer.name}`." for layer in schema.LAYERS for part in (*layer.nodes, *layer.edges)}
    parts = [(f"(:{node.name})", node) for node in schema.NODES.values()]
    parts += [(f"(:{edge.source})-[:{edge.name}]->(:{edge.target})", edge) for edge in schema.EDGES.values()]
    return "\n\n".join(
        [
            _mermaid(["flowchart LR", *(f"    {e.source} -- {e.name} --> {e.target}" for e in schema.EDGES.values())]),
            _section("Every node", "All labels have these properties.", "property", fields(schema.COMMON_PROPERTIES)),
            *(
                _section(f"`{title}`", part.description + stage.get(part.name, ""), "property", fields(part.properties))
                for title, part in parts
            ),
        ]
    )


def _analyses(language: str) -> str:
    rows = [
        (
            f"`{analysis.name}`",
            f"{analysis.description} {analysis.notes}".strip(),
            "<br>".join(f"`{p.name}={json.dumps(p.default)}` {p.description}" for p in analysis.parameters),
        )
        for analysis in themeflow.analyses()
        if (analysis.language == "cypher") == (language == "cypher")
    ]
    return _table(("name", "what it shows", "parameters, with their defaults"), rows)


def pages() -> dict[Path, str]:
    """Each page as it should be: what stands between `<!-- generated NAME -->` and `<!-- end -->` is replaced."""
    known = relations()
    parts = {
        "views": _relation_sections(view_scripts(), known),
        "diagram": _table_diagram(),
        "tables": _relation_sections(table_schemas(), known),
        "graph": _graph(),
        "sql": _analyses("sql"),
        "cypher": _analyses("cypher"),
    }
    marked = re.compile(r"(<!-- generated (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    return {
        page: marked.sub(lambda found: f"{found[1]}{parts[found[2]]}\n{found[3]}", page.read_text(encoding="utf-8"))
        for page in (DOCS / "schema.md", DOCS / "analyses.md")
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
