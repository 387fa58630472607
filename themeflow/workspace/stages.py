"""The pipeline: every stage, each after those that it requires."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from themeflow.etl.stage import Stage
from themeflow.types import fingerprint

_PACKAGE = Path(__file__).parent.parent

_PIPELINE = (
    Stage(
        "parse",
        4,
        "document",
        "themeflow.etl.parse.stage:parse",
        ("sentences", "tokens"),
        data=("etl/data/furniture.parquet", "etl/data/wordnet_words.parquet"),
    ),
    Stage(
        "roles", 2, "document", "themeflow.etl.annotate.roles:roles", ("predicates", "arguments"), requires=("parse",)
    ),
    Stage(
        "assertions",
        3,
        "document",
        "themeflow.etl.annotate.assertions:assertions",
        ("assertions",),
        requires=("parse",),
    ),
    Stage(
        "event_words",
        3,
        "document",
        "themeflow.etl.annotate.event_words:event_words",
        ("event_words",),
        requires=("parse",),
        data=("etl/data/event_words.parquet", "etl/data/wordnet_*.parquet"),
    ),
    Stage("times", 3, "document", "themeflow.etl.annotate.times:times", ("times",), requires=("parse",)),
    Stage(
        "mentions",
        3,
        "document",
        "themeflow.etl.coreference:mentions",
        ("mentions",),
        requires=("parse",),
        data=("etl/data/wordnet_*.parquet",),
    ),
    # These four need large arrays and no trees, so they come before a collection's trees are built.
    Stage(
        "signatures",
        1,
        "collection",
        "themeflow.etl.topics.signatures:signatures",
        ("signatures",),
        requires=("parse",),
        data=("etl/data/background.parquet",),
    ),
    Stage(
        "origins",
        5,
        "collection",
        "themeflow.etl.annotate.origins:origins",
        ("origins",),
        requires=("parse",),
        data=("etl/data/background.parquet", "etl/data/grouping.json"),
    ),
    Stage(
        "sentence_origins",
        1,
        "collection",
        "themeflow.etl.annotate.sentence_origins:sentence_origins",
        ("sentence_origins",),
        requires=("origins",),
    ),
    Stage(
        "concepts",
        4,
        "collection",
        "themeflow.etl.topics.concepts.stage:concepts",
        ("concepts", "candidates"),
        requires=("origins", "times"),
        data=("etl/data/concept_*.parquet",),
    ),
    Stage(
        "identities",
        6,
        "collection",
        "themeflow.etl.coreference.linking:identities",
        ("identities", "entity_profiles"),
        requires=("mentions",),
        data=("etl/data/wordnet_*.parquet",),
    ),
    Stage(
        "stances",
        6,
        "collection",
        "themeflow.etl.annotate.stances:stance_tables",
        ("stances", "voices", "participants"),
        requires=("roles", "identities", "event_words"),
        data=("etl/data/wordnet_*.parquet",),
    ),
    Stage(
        "needs",
        29,
        "collection",
        "themeflow.etl.annotate.references:needs",
        ("needs",),
        requires=("stances",),
        data=("etl/data/wordnet_*.parquet",),
    ),
    Stage(
        "relations",
        4,
        "collection",
        "themeflow.etl.topics.relations:relations",
        ("topic_relations", "relation_instances"),
        requires=("signatures",),
        data=("etl/data/wordnet_*.parquet",),
    ),
    Stage(
        "segments", 1, "document", "themeflow.etl.topics.texttiling.tiles:segments", ("segments",), requires=("parse",)
    ),
    Stage(
        "segment_labels",
        1,
        "collection",
        "themeflow.etl.topics.texttiling.labels:segment_labels",
        ("segment_labels",),
        requires=("relations", "segments"),
    ),
    Stage(
        "content_model",
        2,
        "collection",
        "themeflow.etl.topics.content_model:content_model",
        ("content_states", "content_transitions"),
        requires=("parse",),
    ),
    Stage(
        "frames",
        2,
        "collection",
        "themeflow.etl.topics.templates:templates",
        ("frame_fills",),
        requires=("roles", "signatures"),
        data=("etl/data/framenet.parquet", "etl/data/concept_links.parquet", "etl/data/wordnet_*.parquet"),
    ),
    Stage(
        "theme_clusters",
        17,
        "collection",
        "themeflow.graph.themes.concepts:theme_clusters",
        ("theme_clusters", "theme_members", "theme_arguments"),
        requires=("stances", "origins", "roles", "times", "identities", "event_words"),
        data=("graph/data/event_*.parquet", "etl/data/background.parquet"),
    ),
    Stage(
        "theme_relevance",
        1,
        "collection",
        "themeflow.graph.themes.relevance:theme_relevance",
        ("theme_relevance", "main_events"),
        requires=("theme_clusters", "signatures", "origins"),
        data=("graph/data/theme_tree.json", "etl/data/wordnet_*.parquet"),
    ),
    Stage(
        "theme_selection",
        5,
        "collection",
        "themeflow.graph.themes.selection:theme_selection",
        ("theme_selection",),
        requires=("theme_relevance", "relations", "content_model", "frames"),
    ),
    Stage(
        "causes",
        2,
        "collection",
        "themeflow.graph.themes.causes:causes",
        ("causes",),
        requires=("theme_clusters", "stances", "sentence_origins"),
        data=("graph/data/causes.parquet",),
    ),
    Stage(
        "cuts",
        24,
        "document",
        "themeflow.etl.annotate.cuts.stage:cuts",
        ("cuts",),
        requires=("times",),
        data=("etl/data/background.parquet",),
    ),
    Stage(
        "figures",
        7,
        "collection",
        "themeflow.etl.annotate.figures:figures",
        ("figures",),
        requires=("times", "origins"),
        data=("etl/data/wordnet_*.parquet",),
    ),
    Stage(
        "standing",
        4,
        "collection",
        "themeflow.graph.story.stage:standing",
        ("theme_changes", "overtaken"),
        requires=("stances", "identities", "figures", "theme_clusters"),
        data=("etl/data/wordnet_*.parquet",),
    ),
    Stage(
        "completions",
        3,
        "collection",
        "themeflow.graph.story.completions:completions",
        ("completions",),
        requires=("standing", "theme_relevance", "concepts", "cuts"),
        data=("etl/data/wordnet_*.parquet",),
    ),
    Stage(
        "same_facts",
        5,
        "collection",
        "themeflow.graph.story.facts.stage:same_facts",
        ("claims", "same_facts"),
        requires=("standing", "sentence_origins"),
        data=("graph/data/same_fact.json", "etl/data/rarity.parquet", "etl/data/wordnet_*.parquet"),
    ),
    Stage(
        "fitness",
        3,
        "collection",
        "themeflow.graph.story.fitness.stage:fitness",
        ("fitness",),
        requires=("assertions", "concepts", "needs", "theme_relevance", "same_facts"),
        data=("graph/data/fitness_*.parquet", "etl/data/rarity.parquet"),
    ),
    Stage(
        "plan",
        12,
        "collection",
        "themeflow.graph.story.plan:plan",
        ("jobs",),
        requires=("causes", "same_facts", "theme_relevance"),
    ),
    Stage(
        "event_days",
        3,
        "collection",
        "themeflow.graph.story.days.stage:event_days",
        ("event_days",),
        requires=("theme_clusters", "cuts"),
    ),
    Stage(
        "salience",
        2,
        "collection",
        "themeflow.graph.discourse.salience:salience",
        ("salience", "word_spread"),
        requires=("parse", "signatures"),
        data=("graph/data/gflow.json", "etl/data/deverbal_pairs.parquet"),
    ),
    Stage(
        "sentence_nodes",
        1,
        "graph",
        "themeflow.graph.discourse.nodes:sentence_nodes",
        ("Document", "Sentence", "Entity", "CONTAINS", "MENTIONS"),
        requires=("identities",),
    ),
    Stage(
        "theme_nodes",
        2,
        "graph",
        "themeflow.graph.themes.nodes:theme_nodes",
        ("Theme", "EXPRESSES", "REDUNDANT"),
        requires=("causes", "theme_relevance", "standing", "same_facts", "sentence_nodes"),
    ),
    Stage(
        "story",
        1,
        "graph",
        "themeflow.graph.story.layer:story",
        ("SUPERSEDES", "RETRACTS", "DISPUTES"),
        requires=("theme_nodes",),
    ),
    Stage(
        "discourse",
        7,
        "graph",
        "themeflow.graph.discourse.stage:discourse",
        ("Sentence", "DISCOURSE", "SAME_TUPLE"),
        requires=("roles", "times", "sentence_nodes"),
        data=("etl/data/deverbal_pairs.parquet",),
    ),
    Stage(
        "themes",
        11,
        "graph",
        "themeflow.graph.themes.layer:themes",
        ("Theme", "COVERS", "COHESION", "COHERENCE"),
        requires=("theme_nodes", "theme_selection", "discourse"),
        data=("graph/data/coherence.json", "etl/data/wordnet_*.parquet"),
    ),
)
STAGES = {stage.name: stage for stage in _PIPELINE}


def with_required(names: Iterable[str]) -> list[Stage]:
    """These stages and all that they require, in the order to run them."""
    wanted = set(names)
    for stage in reversed(STAGES.values()):
        if stage.name in wanted:
            wanted.update(stage.requires)
    return [stage for stage in STAGES.values() if stage.name in wanted]


@cache
def _digests(pattern: str) -> list[tuple[Path, str]]:
    """Many stages read the same files."""
    return [(path, hashlib.sha256(path.read_bytes()).hexdigest()) for path in _PACKAGE.glob(pattern)]


@cache
def recipe(name: str, model_version: str) -> str:
    """A fingerprint of all that shapes a stage's results, apart from the documents."""
    stage = STAGES[name]
    digests = (digest for _, digest in sorted(file for pattern in stage.data for file in _digests(pattern)))
    required = (recipe(other, model_version) for other in stage.requires)
    return fingerprint(name, stage.version, model_version, *digests, *required)
