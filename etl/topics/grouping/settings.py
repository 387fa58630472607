"""The numbers that steer grouping. `make train` chooses them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from themeflow.etl.shipped import read_shipped

SETTINGS_PATH = Path(__file__).parents[2] / "data" / "grouping.json"
RIVALRY_PATH = SETTINGS_PATH.with_name("rivals.json")


@dataclass(frozen=True)
class Settings:
    threshold: float  # the least mean similarity at which two groups in a large heap are one story
    leniency: float  # the power of a small heap's size by which its threshold falls
    attraction: float  # the least cosine with a group's centre at which an article moves to it
    lead_boost: float  # the extra weight of a word in the title or the opening
    terms: int  # how many of its heaviest words an article keeps
    commonest: float  # the most that the heap itself can add to the share of articles that have a word
    distant: float  # what is left of the similarity of groups that are very far apart in time
    days: float  # the gap over which similarity falls towards that


@dataclass(frozen=True)
class Rivalry:
    """What parts two like events."""

    apart: float  # the days without an article after which a story has ended
    shared: float  # the likeness of two sides' names, as a share of that within each, below which they are two events
    of_one_time: float  # what is left of that bar where dates show the sides to be of one time


@cache
def shipped_rivalry() -> Rivalry:
    return Rivalry(**read_shipped(RIVALRY_PATH))


@cache
def shipped_settings() -> Settings:
    return Settings(**read_shipped(SETTINGS_PATH))
