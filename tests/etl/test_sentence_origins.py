"""All the articles here are invented."""

import polars as pl
import pytest

from tests.parses import parsed
from themeflow.etl.annotate.sentence_origins import sentence_origins
from themeflow.etl.stage import Inputs

WIRE = "A storm sank four trawlers in the harbor of Kesh on Monday and cut power to the town, the coast guard said"


def origins_of(*articles):
    each = [
        parsed(*(" ".join(f"{word}/NN/dep/0" for word in text.split()) for text in texts), document_id=f"d{number}")
        for number, texts in enumerate(articles)
    ]
    frames = {table: pl.concat(one[table] for one in each) for table in each[0].frames}
    frames["origins"] = frames["documents"].select("document_id", origin_id="document_id")
    return sentence_origins(Inputs(frames))["sentence_origins"]["origin_id"].to_list()


@pytest.mark.parametrize(
    ("later", "origin"),
    [
        (WIRE, "d0"),
        (WIRE.replace("harbor", "harbour").replace("on Monday", "yesterday"), "d0"),
        (f"KESH (Meridian Wire) -- {WIRE.replace('four', '4')}", "d0"),
        (WIRE.partition(" and cut")[0], "d0"),
        ("The coast guard said that Kesh lost its power and four trawlers in a storm on Monday", "d1"),
        ("A storm sank four trawlers in Kesh, where the mayor has promised new boats to their crews", "d1"),
    ],
)
def test_only_a_reused_sentence_takes_the_origin_of_the_wire(later, origin):
    assert origins_of([WIRE], ["Fishermen fear for their living", later]) == ["d0", "d1", origin]


def test_two_writers_may_arrive_at_one_short_sentence():
    assert origins_of(["No one was hurt"], ["No one was hurt"]) == ["d0", "d1"]
