"""The `plan` stage: what each sentence could do for a brief, and how it is worded."""

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.story.plan.jobs import find_jobs
from themeflow.graph.story.plan.traits import find_traits
from themeflow.sql import collection_frame


def plan(inputs: Inputs) -> Frames:
    return {
        "jobs": collection_frame("jobs", sorted(set(find_jobs(inputs)))),
        "traits": collection_frame("traits", find_traits(inputs)),
    }
