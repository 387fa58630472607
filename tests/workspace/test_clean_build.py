"""Whatever led to it, a workspace equals one built at once. The articles are our own, about invented events."""

import os
import random

from themeflow import Workspace
from themeflow.sql import table_schemas

SEED = int(os.environ.get("THEMEFLOW_TEST_SEED", "1"))
COLLECTIONS = ("north", "south")
WHO = ("Engineers", "The council", "Mayor Ilse Karvan", "Inspectors")
WHAT = ("closed the Orlen Bridge", "repaired the bridge", "ordered a free ferry", "blamed the winter floods")


def article(draw):
    first, second = (f"{draw.choice(WHO)} {draw.choice(WHAT)} in Tessaly on {day}." for day in ("Monday", "Friday"))
    return f"March {draw.randint(4, 6)}, 2031\n\n{first} {second}\n"


def contents(workspace):
    """Every table but the settings, less timings; every node and edge; and the summaries."""
    columns = {name: "* EXCLUDE (seconds)" if name == "ledger" else "*" for name in table_schemas()}
    del columns["settings"]
    with workspace.ready(()) as (session, _):
        found = {t: session.database.query(f"SELECT {c} FROM {t} ORDER BY ALL").rows() for t, c in columns.items()}
        for query in ("MATCH (n) RETURN n", "MATCH (a)-[e]->(b) RETURN a.key, e, b.key"):
            rows = session.graph.query(query).rows()
            found[query] = sorted(repr(row).replace(session.settings["id"], "") for row in rows)
    return found | {"summaries": workspace.summarize_all()}


def change(draw, kind, workspace, root):
    """Make one change on disk and in the workspace. The first collection is never emptied."""
    files = sorted(root.glob("*/*"))
    file = draw.choice([file for file in files if file.name != "anchor.txt"] or [None])
    new = root / draw.choice(COLLECTIONS) / f"{draw.getrandbits(32):x}.txt"
    new.parent.mkdir(exist_ok=True)
    if kind == "add" or file is None:
        new.write_text(article(draw))
    elif kind == "edit":
        file.write_text(article(draw))
    elif kind == "copy":
        new.write_text(file.read_text())
    elif kind == "move":
        file.rename(new)
    elif kind == "delete":
        file.unlink()
    else:
        taken = [file] if kind == "remove" else [file for file in files if file.parent.name == COLLECTIONS[1]]
        for file in taken:
            file.unlink()
        if taken:
            workspace.remove(taken) if kind == "remove" else workspace.remove(collection=COLLECTIONS[1])
        return
    for folder in root.iterdir():
        if not any(folder.iterdir()):
            folder.rmdir()
    workspace.ingest(root, each=True, prune=True, jobs=1)


def test_any_sequence_of_changes_equals_a_clean_build(tmp_path):
    draw, root, workspace = random.Random(SEED), tmp_path / "news", Workspace(tmp_path / "w")
    for name, files in zip(COLLECTIONS, (("anchor.txt", "a.txt"), ("b.txt", "c.txt")), strict=True):
        (root / name).mkdir(parents=True)
        for file in files:
            (root / name / file).write_text(article(draw))
    workspace.ingest(root, each=True, for_methods="all", jobs=1)
    kinds = ["add", "edit", "copy", "move", "delete", "remove", "remove collection"]
    draw.shuffle(kinds)
    for kind in kinds:
        change(draw, kind, workspace, root)
    assert not any(workspace.status().collections["stale"].to_list())
    workspace.ingest(for_methods="all", jobs=1)  # a collection that went and came back has only the default's stages
    clean = Workspace(tmp_path / "clean")
    clean.ingest(root, each=True, for_methods="all", jobs=1)
    expected = contents(clean)
    assert expected["tokens"]
    assert contents(workspace) == expected
