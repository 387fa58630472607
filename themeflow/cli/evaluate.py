"""`themeflow eval` and `themeflow score`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import themeflow
from themeflow.cli import options
from themeflow.cli.files import clear_drafts, write_file
from themeflow.cli.inputs import Inputs
from themeflow.cli.options import TableFormat
from themeflow.cli.output import emit, emit_frame, encode, file_name, render_frame
from themeflow.errors import UsageError
from themeflow.progress import one_line

if TYPE_CHECKING:
    from themeflow.eval.results import Evaluation


class ScoreFormat(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"
    HTML = "html"


Format = Annotated[ScoreFormat | None, Option("--format", help="The default follows the suffix of -o, or is a table.")]
References = Annotated[bool, Option("--references", help="Put the corpus's reference summaries in the HTML page.")]
Corpus = Annotated[Path, Argument(help="A folder with docs/ and models/, or a JSON Lines file.")]
Peers = Annotated[bool, Option("--peers", help="Also score the published systems in the corpus's peers folder.")]
Reading = Annotated[bool, Option("--reading/--no-reading", help="Measure how the summaries read.")]
RougeScore = Annotated[bool, Option("--rouge-score", help="Also give the rouge-score package's figures.")]
PerTopic = Annotated[bool, Option("--per-topic", help="Give each topic's scores in place of the means.")]


def evaluate(
    corpus: Corpus,
    method: Annotated[
        list[str] | None, Option(metavar="NAME", help="A method, `oracle`, `mds` or `all`. Repeat it, or use commas.")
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
    references: References = False,
    format: Format = None,
    output: options.Output = None,
    out_dir: Annotated[Path | None, Option(metavar="DIR", help="Write the summaries to DIR/<system>/.")] = None,
    workspace: options.OptionalWorkspace = None,
    graph: options.GraphAddress = None,
    jobs: options.Jobs = None,
) -> None:
    """Summarize a corpus and score the summaries. With -w, the analysis and the run are kept."""
    inputs = Inputs.of_corpus(corpus, workspace=workspace)
    format = _settle(format, output, references, inputs)
    if out_dir is not None:
        _check_folder(out_dir, corpus, method or [], peers, inputs)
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
            clear_drafts(folder)
            for topic, text in summaries.items():
                write_file(folder / file_name(topic, ".txt"), encode(text), tidy=False)
    _write(evaluation, format, per_topic, references, output)


def score(
    corpus: Corpus,
    folders: Annotated[list[Path] | None, Argument(help="Systems: folders of <topic>.txt files.")] = None,
    words: options.Words = None,
    bytes: options.Bytes = None,
    peers: Peers = False,
    reading: Annotated[
        bool | None, Option("--reading/--no-reading", help="Measure how the summaries read. The default for HTML.")
    ] = None,
    rouge_score: RougeScore = False,
    per_topic: PerTopic = False,
    references: References = False,
    format: Format = None,
    output: options.Output = None,
    workspace: options.OptionalWorkspace = None,
) -> None:
    """Score anyone's summaries. With -w, the run is kept."""
    format = _settle(format, output, references, Inputs.of_corpus(corpus, folders or [], workspace))
    evaluation = themeflow.score(
        corpus,
        folders or [],
        words=words,
        bytes=bytes,
        peers=peers,
        reading=format == ScoreFormat.HTML if reading is None else reading,
        rouge_score=rouge_score,
        workspace=workspace,
    )
    _write(evaluation, format, per_topic, references, output)


def _check_folder(out_dir: Path, corpus: Path, methods: list[str], peers: bool, inputs: Inputs) -> None:
    from themeflow.eval.corpus import read_corpus, read_peers
    from themeflow.eval.running import method_names

    systems, read = method_names(methods), read_corpus(corpus)
    for system in [*systems, *(read_peers(read) if peers else ())]:
        for topic in read.topics:
            inputs.keep_out(out_dir / file_name(system) / file_name(topic.name, ".txt"))


def _settle(format: ScoreFormat | None, output: Path | None, references: bool, inputs: Inputs) -> ScoreFormat:
    """The format to write. A wrong request fails here, before a run that may be long."""
    if output is not None:
        inputs.keep_out(output)
        format = format or {f".{known}": known for known in ScoreFormat}.get(output.suffix.lower())
    if references and format != ScoreFormat.HTML:
        raise UsageError("--references is for --format html.")
    return format or ScoreFormat.TABLE


def _write(evaluation: "Evaluation", format: ScoreFormat, per_topic: bool, references: bool, file: Path | None) -> None:
    if format == ScoreFormat.HTML:
        emit(evaluation.html(references=references), file)
    elif per_topic or format == ScoreFormat.CSV:
        emit_frame(evaluation.scores if per_topic else evaluation.means(), TableFormat(format), file)
    else:
        emit(_render(evaluation, TableFormat(format), file), file)


def _render(evaluation: "Evaluation", format: TableFormat, file: Path | None) -> str:
    from themeflow.eval.tables import difference_table, interval_table, nested_scores

    means = evaluation.means()
    if format == TableFormat.JSON:
        return json.dumps(nested_scores(means), indent=2) + "\n"
    topics, first = evaluation.scores["topic"].n_unique(), one_line(means["system"][0])
    parts = [
        f"Means of {topics} topics at {evaluation.budget}, with 95% intervals. ROUGE is recall, in percent.\n",
        *(f"{name} ran with --{' and --'.join(given)}.\n" for name, given in evaluation.conditions.items()),
        render_frame(interval_table(means), format, file),
    ]
    if len(evaluation.summaries) > 1:
        parts += [
            f"Differences from {first}, with paired tests.\n",
            render_frame(difference_table(means), format, file),
        ]
    return "\n".join([*parts, *means["signature"].unique(maintain_order=True), ""])
