"""The `fitness` stage."""

from themeflow.etl.stage import Frames, Inputs
from themeflow.graph.story.fitness.features import read_features
from themeflow.graph.story.fitness.model import shipped_model


def fitness(inputs: Inputs) -> Frames:
    return {"fitness": shipped_model().chances(read_features(inputs))}
