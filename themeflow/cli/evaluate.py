"""`themeflow eval` and `themeflow score`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.cli.options import TableFormat
from themeflow.cli.output import emit, file_name, render_frame
from themeflow.progress import one_line

if TYPE_CHECKING:
    from themeflow.eval.results import Evaluation

Corpus = Annotated[Path, Argument(help="A folder with docs/ and models/, or a JSON Lines file.")]
Peers = Annotated[bool, Option("--peers", help="Also score the published systems in the corpus's peers folder.")]
Reading = Annotated[bool, Option("--reading/--no-reading", help="Measure how the summaries read.")]
RougeScore = Annotated[bool, Option("--rouge-score", help="Also give the rouge-score package's figures.")]
PerTopic = Annotated[bool, Option("--per-topic", help="Give each topic's scores in place of the means.")]


def evaluate(
    corpus: Corpus,
    method: Annotated[
        list[str] | None, Option(metavar="NAME", help="A method, `oracle` or `all`. May be repeated.")
    ] = None,
    words: options.Words = None,
    bytes: options.Bytes = None,
    sentences: options.Sentences = None,
    query: Annotated[bool, Option("--query/--no-query", help="Give the corpus's questions to the methods.")] = True,
    known: Annotated[bool, Option("--known/--no-known", help="Give an update corpus's earlier sets as known.")] = True,
    verbatim: options.Verbatim = False,
    peers: Peers = False,
    reading: Reading = True,
    rouge_score: RougeScore = False,
    per_topic: PerTopic = False,
    format: options.RowFormat = TableFormat.TABLE,
    output: options.Output = None,
    out_dir: Annotated[Path | None, Option(metavar="DIR", help="Write the summaries to DIR/<system>/.")] = None,
    workspace: options.OptionalWorkspace = None,
    graph: options.GraphAddress = None,
    jobs: options.Jobs = None,
) -> None:
    """Summarize a corpus and score the summaries. With -w, the analysis and the run are kept."""
    evaluation = themeflow.evaluate(
        corpus,
        method or [],
        words=words,
        bytes=bytes,
        sentences=sentences,
        query=query,
        known=known,
        verbatim=verbatim,
        peers=peers,
        reading=reading,
        rouge_score=rouge_score,
        workspace=workspace,
        graph=graph,
        jobs=jobs,
    )
    if out_dir is not None:
        for system, summaries in evaluation.summaries.items():
            folder = out_dir / file_name(system)
            folder.mkdir(parents=True, exist_ok=True)
            for topic, text in summaries.items():
                emit(text, folder / f"{file_name(topic)}.txt")
    emit(_render(evaluation, format, per_topic), output)


def score(
    corpus: Corpus,
    folders: Annotated[list[Path] | None, Argument(help="Systems: folders of <topic>.txt files.")] = None,
    words: options.Words = None,
    bytes: options.Bytes = None,
    peers: Peers = False,
    reading: Reading = False,
    rouge_score: RougeScore = False,
    per_topic: PerTopic = False,
    format: options.RowFormat = TableFormat.TABLE,
    output: options.Output = None,
    workspace: options.OptionalWorkspace = None,
) -> None:
    """Score anyone's summaries. With -w, the run is kept."""
    evaluation = themeflow.score(
        corpus,
        folders or [],
        words=words,
        bytes=bytes,
        peers=peers,
        reading=reading,
        rouge_score=rouge_score,
        workspace=workspace,
    )
    emit(_render(evaluation, format, per_topic), output)


def _render(evaluation: "Evaluation", format: TableFormat, per_topic: bool) -> str:
    from themeflow.eval.tables import difference_table, interval_table, nested_scores

    if per_topic:
        return render_frame(evaluation.scores, format)
    means = evaluation.means()
    if format == TableFormat.JSON:
        return json.dumps(nested_scores(means), indent=2) + "\n"
    if format == TableFormat.CSV:
        return render_frame(means, format)
    topics, first = evaluation.scores["topic"].n_unique(), one_line(means["system"][0])
    parts = [
        f"Means of {topics} topics at {evaluation.budget}, with 95% intervals. ROUGE is recall, in percent.\n",
        *(f"{name} ran with --{' and --'.join(given)}.\n" for name, given in evaluation.conditions.items()),
        render_frame(interval_table(means), format),
    ]
    if len(evaluation.summaries) > 1:
        parts += [f"Differences from {first}, with paired tests.\n", render_frame(difference_table(means), format)]
    return "\n".join([*parts, *means["signature"].unique(maintain_order=True), ""])
