"""The one way in to onnxruntime, whose builds report their use to its maker unless they are told not to."""

import os
from typing import Any


def session(model: str | bytes, threads: int = 1) -> Any:
    """A model, given as a path or as its bytes, ready to run on the CPU."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read as the library starts, before the call below can be made
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.enable_mem_pattern = False  # a plan for each shape of input is never used again, and holds memory
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
