"""`themeflow pyramid` and `themeflow pairwise`: scores that come from people's judgements."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from themeflow.cli import options
from themeflow.cli.files import is_stream, real
from themeflow.cli.inputs import Inputs
from themeflow.cli.options import TableFormat
from themeflow.cli.output import emit, emit_frame
from themeflow.errors import ThemeflowError, UsageError
from themeflow.progress import notice

pairwise = Typer(help="Have your own judges compare two systems, blind.", rich_markup_mode=None)

KeyFile = Annotated[Path, Option("--key", metavar="KEY", help="The file that says which summary is whose.")]


def pyramid(
    file: Annotated[Path, Argument(metavar="FILE", help="A CSV file with the columns topic, kind, summary and unit.")],
    per_topic: Annotated[bool, Option("--per-topic", help="A row for each system and topic, not means.")] = False,
    format: options.RowFormat = TableFormat.TABLE,
) -> None:
    """Compute Pyramid scores from your content-unit annotations."""
    import polars as pl

    from themeflow.eval.pyramid import score_annotations

    scores = pl.DataFrame(score_annotations(file))
    if not per_topic:
        means = pl.col("original", "modified").mean()
        scores = scores.group_by("system", maintain_order=True).agg(pl.len().alias("topics"), means)
    emit_frame(scores, format)


@pairwise.command()
def sheet(
    corpus: Annotated[Path, Argument(metavar="CORPUS", help="A corpus with reference summaries.")],
    folder_a: Annotated[Path, Argument(metavar="DIR_A", help="One system's <topic>.txt files.")],
    folder_b: Annotated[Path, Argument(metavar="DIR_B", help="The other system's.")],
    output: Annotated[Path, Option("--output", "-o", metavar="SHEET", help="The CSV file for the judges.")],
    key: KeyFile,
    seed: Annotated[int, Option("--seed", metavar="N", help="Decides the random order.")] = 0,
) -> None:
    """Write a blind sheet for judges, and its key."""
    from themeflow.eval.corpus import read_corpus
    from themeflow.eval.pairwise import make_sheet

    if real(output) == real(key):
        raise UsageError("The sheet and the key must be different files.")
    inputs = Inputs.of_corpus(corpus, [folder_a, folder_b])
    for path in (output, key):
        inputs.keep_out(path)
    blank, answers = make_sheet(read_corpus(corpus), folder_a, folder_b, seed)
    files = {key: answers, output: blank}  # the key goes first, since a sheet without one is of no use
    for path, data in files.items():
        if path.exists() and not is_stream(path) and path.read_bytes() != data:
            raise ThemeflowError(f"{path} exists and may hold judges' work or its key. Choose another name.")
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        emit(data, path)
    notice(f"Give each judge a copy of {output}. Keep {key} from them.")


@pairwise.command()
def tally(
    sheets: Annotated[list[Path], Argument(metavar="SHEET...", help="Filled sheets, one for each judge.")],
    key: KeyFile,
    format: options.RowFormat = TableFormat.TABLE,
) -> None:
    """Count the topics that each system wins, with a sign test."""
    import polars as pl

    from themeflow.eval import pairwise as comparison

    emit_frame(pl.DataFrame([asdict(comparison.tally(sheets, key))]), format)
