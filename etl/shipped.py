"""Reading the JSON files that `make train` builds."""

import json
from pathlib import Path
from typing import Any

# The JSON key, and the key of Parquet metadata, under which a shipped file records its recipe and training corpora.
RECORD_KEY = "themeflow:training"


def read_shipped(path: Path) -> dict[str, Any]:
    """A shipped file's values, without the record of its training."""
    values: dict[str, Any] = json.loads(path.read_bytes())
    values.pop(RECORD_KEY, None)
    return values
