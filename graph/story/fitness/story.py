"""What the story's tables say of each sentence. Each function gives `sentence_id` and some features, or no row."""

import numpy as np
import polars as pl

from themeflow.etl.language.stems import stems
from themeflow.etl.stage import Inputs
from themeflow.etl.topics.concepts.coverage import describe
from themeflow.etl.topics.concepts.words import read_words, totals

_NEEDS = ("name", "pronoun", "description", "connective", "quotation", "acronym", "adverb", "ellipsis", "place")
_STATUSES = ("asserted", "reported", "hypothetical", "future", "opinion")
_SLIGHT = 0.01
col = pl.col


def story_features(inputs: Inputs) -> list[pl.DataFrame]:
    readers = _concepts, _needs, _references, _themes, _figures, _support, _voices, _dates, _changes
    return [read(inputs) for read in readers]


def _concepts(inputs: Inputs) -> pl.DataFrame:
    words = inputs.shared(read_words)
    weights = describe(words.vocabulary, inputs["concepts"])
    sentence, stem = np.divmod(np.unique(words.sentence * weights.height + words.stem), weights.height)
    content = (weights["kind"].fill_null("") != "function").to_numpy()[stem]
    size = words.sentences.height
    sums = {by: totals(sentence, weights[by].to_numpy()[stem] * content, size) for by in ("chance", "opening")}
    means = {f"mean {by}": total / totals(sentence, None, size).clip(1) for by, total in sums.items()}
    inputs.forget(read_words)
    return pl.DataFrame({"sentence_id": words.sentences["sentence_id"], **sums, **means})


def _openings(inputs: Inputs) -> dict[str, float]:
    return dict(inputs["concepts"].filter(col("opening") >= _SLIGHT).select("term", "opening").iter_rows())


def _needs(inputs: Inputs) -> pl.DataFrame:
    """A need is open if no edit meets it, and weighs less the likelier an opening is to have one of its cues."""
    chances = inputs.shared(_openings)
    needs = inputs["needs"].filter(~col("clear"), col("first_text").is_null())
    unmet = [1 - max((chances.get(cue, 0) for cue in cues), default=0) for cues in needs["cues"].to_list()]
    needs = needs.with_columns(unmet=pl.Series(unmet, dtype=pl.Float64))
    return needs.group_by("sentence_id").agg(
        *(col("unmet").filter(col("kind") == kind).sum().alias(f"needs {kind}") for kind in _NEEDS),
        pl.len().alias("needs"),
        col("unmet").max().alias("worst need"),
        (col("cues").list.len() == 0).any().alias("needs its article"),
        (col("start_char") == 0).any().alias("opens with need"),
        (~col("kind").is_in(_NEEDS)).any().alias("unfit"),
    )


def _references(inputs: Inputs) -> pl.DataFrame:
    """Mentions of what an earlier sentence brought in, each weighed by how few articles lead with that."""
    columns = ("mention_id", "sentence_id", "chain_id", "antecedent_id", "kind", "lemma", "entity", "entity_type")
    mentions = inputs.select("mentions", *columns)
    chances = inputs.shared(_openings)
    starts = mentions.select(chain_id="mention_id", start="sentence_id", first="lemma")
    before = mentions.select(antecedent_id="mention_id", before="sentence_id")
    later = mentions.join(before, "antecedent_id").filter(col("before") != col("sentence_id")).join(starts, "chain_id")
    names = later["entity"].fill_null(later["first"]).to_list()
    strange = {name: 1 - max((chances.get(stem, 0) for stem in stems(name)[-1:]), default=0) for name in set(names)}
    later = later.with_columns(strange=pl.Series([strange[name] for name in names], dtype=pl.Float64))
    kinds = {kind: col("kind") == kind for kind in ("name", "description", "pronoun")}
    kinds["person"] = (col("kind") == "name") & (col("entity_type") == "PERSON")
    return later.group_by("sentence_id").agg(
        col("strange").filter(own).sum().alias(f"resumes {kind}") for kind, own in kinds.items()
    )


def _themes(inputs: Inputs) -> pl.DataFrame:
    asserted = zip(inputs.sentences, inputs.by_sentence(inputs["assertions"], "start_char"), strict=True)
    rows = [
        (each.id, word.i) for each, own in asserted for (start,) in own for word in each.tokens if word.start == start
    ]
    claims = pl.DataFrame(rows, {"sentence_id": pl.String, "claim": pl.Int32}, orient="row")
    members = (
        inputs.select("theme_members", "theme_id", "sentence_id", "token")
        .join(inputs["theme_relevance"], "theme_id")
        .join(inputs.select("theme_clusters", "theme_id", "document_count", "substantive"), "theme_id")
        .join(inputs["main_events"], "theme_id", "left")
        .join(claims, "sentence_id", "left")
    )
    spread = col("substantive") * (col("document_count") - 1) / inputs["documents"].height
    measures = {"relevance": col("relevance"), "theme spread": spread, "main event": col("strength")}
    return members.group_by("sentence_id").agg(
        col("relevance").sort().sum().alias("all relevance"),
        col("relevance").sort().mean().alias("mean relevance"),
        *(value.max().alias(name) for name, value in measures.items()),
        *(
            value.filter(col("token") == col("claim")).max().alias(f"claim's {name}")
            for name, value in measures.items()
        ),
    )


def _figures(inputs: Inputs) -> pl.DataFrame:
    flags = {"central figure": col("central"), "latest figure": col("latest"), "toll": col("kind") == "dead"}
    flags["earlier figure"] = ~col("latest")
    return inputs["figures"].group_by("sentence_id").agg(**{name: flag.any() for name, flag in flags.items()})


def _support(inputs: Inputs) -> pl.DataFrame:
    others = inputs["sentences"].select("document_id", "position", other_id="sentence_id")
    own = inputs["sentences"].select("sentence_id", home="document_id")
    pairs = inputs["same_facts"].join(others, "other_id").join(own, "sentence_id")
    flags = {"supported": col("supports"), "repeated": col("repeats"), "in leads": col("position") == 0}
    return (
        pairs.filter(col("home") != col("document_id"), col("repeats") | col("supports"))
        .group_by("sentence_id")
        .agg(
            (col("document_id").filter(flag).n_unique() / inputs["documents"].height).sqrt().alias(name)
            for name, flag in flags.items()
        )
    )


def _voices(inputs: Inputs) -> pl.DataFrame:
    statuses = {status: col("status") == status for status in _STATUSES}
    return inputs["voices"].select("sentence_id", "attributed", quoted_claim="quoted", column="opinion", **statuses)


def _dates(inputs: Inputs) -> pl.DataFrame:
    days = inputs["documents"].select("document_id", lateness=((col("date").rank() - 0.5) / pl.len()).fill_null(0.5))
    return inputs["sentences"].join(days, "document_id").select("sentence_id", "lateness", "quoted")


def _changes(inputs: Inputs) -> pl.DataFrame:
    changes = inputs["theme_changes"].filter(col("kind") != "figure")
    marked = {
        "overtaken": inputs["overtaken"]["sentence_id"],
        "superseded": changes["earlier_sentence_id"],
        "supersedes": changes["sentence_id"],
    }
    flags = (col("sentence_id").is_in(ids.implode()).alias(name) for name, ids in marked.items())
    return inputs["sentences"].select("sentence_id", *flags)
