"""Importing this loads the spaCy model, so that the processes forked afterwards need not."""

from themeflow.etl.parse.model import locate_model
from themeflow.etl.parse.pipeline import load_pipeline

load_pipeline(locate_model())
