"""How every shipped table and weight is made. To ship a new one, write its function and add an entry here."""

import gc
import json
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import polars as pl

from themeflow.errors import ThemeflowError
from themeflow.etl.shipped import RECORD_KEY
from training.corpora import TRAINING_CORPORA

ROOT = Path(__file__).parent.parent
Content = pl.DataFrame | Mapping[str, Any]
_LONGEST_INDENTED = 100_000


@dataclass(frozen=True)
class Recipe:
    """`function` is a "module:name" path. It is called with the folder of corpora and with `corpora`, and returns
    the content of each of `files`: a frame for Parquet, a mapping for JSON.

    `corpora` are folders of the user's data, and `resources` are fetched by `training.sources`. `after` names the
    recipes whose files the function reads, itself or through a stage; it need not repeat what those come after.
    """

    name: str
    files: tuple[str, ...]
    function: str
    corpora: tuple[str, ...] = ()
    resources: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    @property
    def record(self) -> dict[str, Any]:
        return {"recipe": self.name, "corpora": [*self.corpora, *self.resources]}

    def build(self, data: Path, root: Path = ROOT) -> list[str]:
        """Write the files, and return the names of those that changed."""
        contents = dict(zip(self.files, resolve_name(self.function)(data, self.corpora), strict=True))
        return [file for file, content in contents.items() if _write(root / file, content, self.record)]

    def run(self, data: Path) -> None:
        """`build`, in a process that does nothing else."""
        # Recipes hold millions of small objects to their end, and frequent collections would keep walking them.
        gc.set_threshold(1_000_000)
        changed = self.build(data)
        outcome = f"changed {', '.join(changed)}" if changed else "unchanged"
        print(f"{self.name}: {outcome} ({time.process_time():.0f} CPU seconds)", flush=True)


_WORDNET = ("WordNet 3.0",)
_LABELLED = (*TRAINING_CORPORA, "duc2006", "duc2007-update")
_RECIPES = (
    Recipe(
        "wordnet",
        ("etl/data/wordnet_words.parquet", "etl/data/wordnet_synsets.parquet"),
        "training.wordnet:build",
        resources=_WORDNET,
    ),
    Recipe("concept_links", ("etl/data/concept_links.parquet",), "training.concept_graph:build", resources=_WORDNET),
    Recipe("framenet", ("etl/data/framenet.parquet",), "training.framenet:build", resources=("FrameNet 1.7",)),
    Recipe(
        "irregular_forms",
        ("etl/data/irregular_forms.json",),
        "training.irregular_forms:build",
        resources=("WordNet 2.0",),
    ),
    Recipe(
        "furniture",
        ("etl/data/furniture.parquet",),
        "training.furniture:build",
        ("duc2003", "duc2006", "tac2009"),
        after=("wordnet",),
    ),
    Recipe("background", ("etl/data/background.parquet",), "training.background:build", TRAINING_CORPORA),
    Recipe("trigrams", ("summarize/data/trigrams.parquet",), "training.trigrams:build", TRAINING_CORPORA),
    Recipe(
        "rarity",
        ("etl/data/rarity.parquet",),
        "training.query_words:build",
        TRAINING_CORPORA,
        after=("irregular_forms",),
    ),
    Recipe("deverbal", ("etl/data/deverbal_pairs.parquet",), "training.deverbal:build", TRAINING_CORPORA, _WORDNET),
    Recipe(
        "grouping",
        ("etl/data/grouping.json",),
        "training.grouping:build",
        ("duc2003", "tac2009", "duc2006", "wikinews"),
        after=("background",),
    ),
    Recipe(
        "rivals",
        ("etl/data/rivals.json",),
        "training.rivals:build",
        ("gold/events", "duc2003", "tac2009", "duc2006", "wikinews"),
        after=("grouping",),
    ),
    Recipe("coherence", ("graph/data/coherence.json",), "training.coherence:build", ("gold/gum",), after=("wordnet",)),
    Recipe(
        "concepts",
        ("etl/data/concept_trees.parquet", "etl/data/concept_habits.parquet"),
        "training.concepts:build",
        TRAINING_CORPORA,
        after=("wordnet", "irregular_forms", "background"),
    ),
    Recipe(
        "event_words",
        ("etl/data/event_words.parquet",),
        "training.event_words:build",
        ("gold/events",),
        after=("wordnet",),
    ),
    Recipe(
        "word_vectors",
        ("graph/data/event_vectors.parquet",),
        "training.word_vectors:build",
        resources=("all-MiniLM-L6-v2",),
        after=("wordnet", "background"),
    ),
    Recipe(
        "event_pairs",
        ("graph/data/event_trees.parquet", "graph/data/event_habits.parquet"),
        "training.event_pairs:build",
        ("gold/events",),
        after=("event_words", "word_vectors"),
    ),
    Recipe(
        "causes",
        ("graph/data/causes.parquet",),
        "training.causes:build",
        ("gold/events", "tac2009"),
        after=("event_words",),
    ),
    Recipe(
        "theme_tree",
        ("graph/data/theme_tree.json",),
        "training.theme_tree:build",
        TRAINING_CORPORA,
        after=("event_pairs", "framenet", "concept_links", "irregular_forms"),
    ),
    Recipe(
        "same_fact",
        ("graph/data/same_fact.json",),
        "training.same_fact:build",
        ("duc2003", "tac2009"),
        after=("event_pairs", "rarity"),
    ),
    Recipe(
        "fitness",
        ("graph/data/fitness_weights.parquet", "graph/data/fitness_words.parquet", "graph/data/fitness_trees.parquet"),
        "training.fitness:build",
        _LABELLED,
        after=("concepts", "theme_tree", "same_fact"),
    ),
    Recipe("critic", ("summarize/data/critic.json",), "training.critic:build", _LABELLED, after=("fitness", "causes")),
    Recipe(
        "gflow",
        ("graph/data/gflow.json",),
        "training.gflow:build",
        TRAINING_CORPORA,
        after=("wordnet", "background", "deverbal", "rarity"),
    ),
    Recipe("query", ("summarize/data/query.json",), "training.query:build", ("duc2006",), after=("concepts", "rarity")),
    Recipe("reading_grid", ("eval/data/reading_grid.json",), "training.reading:build_grid", TRAINING_CORPORA),
    Recipe(
        "reading",
        ("eval/data/reading.json",),
        "training.reading:build",
        ("duc2006",),
        after=("reading_grid", "wordnet"),
    ),
)
RECIPES = {recipe.name: recipe for recipe in _RECIPES}


def in_order(names: Sequence[str] = ()) -> list[Recipe]:
    """The named recipes, or all of them, each after those that it reads."""
    if unknown := [name for name in names if name not in RECIPES]:
        raise ThemeflowError(f"No such recipe: {unknown[0]}. Choose from {', '.join(RECIPES)}.")
    order = TopologicalSorter({name: recipe.after for name, recipe in RECIPES.items()}).static_order()
    return [RECIPES[name] for name in order if name in names or not names]


def read_record(path: Path) -> Any:
    """What a shipped file says of its own training, or None."""
    if path.suffix == ".parquet":
        return json.loads(pl.read_parquet_metadata(path).get(RECORD_KEY, "null"))
    return json.loads(path.read_bytes()).get(RECORD_KEY)


def _write(path: Path, content: Content, record: Mapping[str, Any]) -> bool:
    """Replace the file in one step, and say whether it changed."""
    draft = path.with_name(f".{path.name}.part")
    if isinstance(content, pl.DataFrame):
        metadata = {RECORD_KEY: json.dumps(record)}
        content.rechunk().write_parquet(draft, compression_level=19, statistics=False, metadata=metadata)
    else:
        values = {RECORD_KEY: record, **content}
        text = json.dumps(values, separators=(",", ":"))
        draft.write_text((json.dumps(values, indent=1) if len(text) < _LONGEST_INDENTED else text) + "\n", "utf-8")
    changed = not path.exists() or path.read_bytes() != draft.read_bytes()
    draft.replace(path)
    return changed
