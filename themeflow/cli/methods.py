"""`themeflow methods`."""

from themeflow.cli import options
from themeflow.cli.options import TableFormat
from themeflow.cli.output import emit_frame


def methods(format: options.RowFormat = TableFormat.TABLE) -> None:
    """List the summarization methods."""
    import polars as pl

    from themeflow.summarize import registry

    rows = [
        {"name": method.name, "default": method.name == registry.DEFAULT_METHOD, "description": method.description}
        for method in registry.methods().values()
    ]
    emit_frame(pl.DataFrame(rows), format)
