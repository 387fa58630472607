"""Stages with a bug that shows on the orchard story alone, and a worker that forgets."""

import os
import signal
import time
from pathlib import Path

import polars as pl

from themeflow.sql import collection_frame, table_frame
from themeflow.workspace.building import relay


def _on_orchard(inputs):
    return inputs["documents"]["text"].str.contains("cherry").any()


def raises(inputs):
    if _on_orchard(inputs):
        raise ZeroDivisionError("no cherries")
    return {"signatures": collection_frame("signatures"), "sentences": table_frame("sentences")}


def gives_bad_rows(inputs):
    rows = collection_frame("signatures")
    return {"signatures": rows.clear(1) if _on_orchard(inputs) else rows}


def dies(inputs):
    if _on_orchard(inputs):
        os.kill(os.getpid(), signal.SIGKILL)
    return {"signatures": collection_frame("signatures")}


def hangs(inputs):
    Path(os.environ["WORKER_PID"]).write_text(str(os.getpid()))
    time.sleep(60)
    return {"signatures": pl.DataFrame()}


def forgetful_leg(task, stored):
    if task.steps[0].stage.name == "same_facts":
        relay._kept.clear()
    return relay._run_leg(task, stored)
