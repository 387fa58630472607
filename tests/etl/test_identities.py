"""One identity for every spelling of a name, and two for namesakes. All the people and events are invented."""

import polars as pl
import pytest

from themeflow import Workspace
from themeflow.etl.coreference import mentions
from themeflow.etl.coreference.linking import link_entities
from themeflow.etl.language.spellings import person_key, thing_key
from themeflow.etl.parse.model import locate_model
from themeflow.etl.parse.stage import parse
from themeflow.etl.stage import Inputs


@pytest.mark.parametrize(
    "names",
    [
        "Kate Dovrell, Katherine M. Dovréll, Catherine Dovrel",
        "Mohammed Orl, Muhammad Orl, Mohamed al-Orl",
        "Salim Gaddafi, Saleem el-Qaddafi, Salem Kadhafi, Salim Gadhafi",
        "Sergei Orlovsky, Sergey Orlovskiy, Sergej Orlovski",
        "Yevgeny Orloff, Evgeni Orlov",
        "Jürgen Möllner, Juergen Moellner, Jurgen Mollner",
        "Hussein Mahmoud, Husain Mahmud",
        'Bill Vey Jr., William "Bud" Vey Jr',
    ],
)
def test_spellings_of_a_name_have_one_key(names):
    assert len({person_key(name) for name in names.split(", ")}) == 1


@pytest.mark.parametrize(
    "names",
    [
        "Maria Vey, Mario Vey, Marta Vey",
        "Dan Vey, Don Vey, Tim Vey, Tom Vey, Danielle Vey, Dan Vey Jr., Al Vey, Vey",
        "Hassan Orl, Hussein Orl",
        "Ann Miller, Ann Muller, Ann Carver, Ann Garver, Ann Larsen, Ann Larson",
    ],
)
def test_other_names_have_other_keys(names):
    assert len({person_key(name) for name in names.split(", ")}) == names.count(",") + 1


def test_bodies_and_places():
    same = ["US|U.S.|the United States|USA", "UK|Britain", "IMF|International Monetary Fund", "Orl & Co.|Orl Ltd|Orl"]
    assert [len(set(map(thing_key, names.split("|")))) for names in same] == [1] * 4
    apart = ["Russia", "Soviet Union", "China", "Taiwan", "L.A.", "Louisiana", "England", "Britain"]
    assert len(set(map(thing_key, apart))) == len(apart)


def people(*texts):
    """For each mention of an Orwick by name, in order, a letter for who it is."""
    ids = [f"d{number}" for number in range(len(texts))]
    documents = pl.DataFrame({"document_id": ids, "date": pl.Series([None] * len(ids), dtype=pl.Date), "text": texts})
    inputs = Inputs({"documents": documents}, locate_model(None))
    inputs.frames.update(parse(inputs))
    inputs.frames.update(mentions(inputs))
    named = inputs["mentions"].filter(pl.col("kind") == "name", pl.col("text").str.contains("Orwick"))
    found = named.join(link_entities(inputs), "mention_id", maintain_order="left")["entity_id"].to_list()
    return "".join("abcd"[list(dict.fromkeys(found)).index(id)] for id in found)


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        ("ab", "Daniel Orwick, a plumber, was fined.|Judge Daniel Orwick heard the case."),
        ("ab", "Police held Daniel Orwick, 19, on Monday.|The award went to Daniel Orwick, 64, on Friday."),
        ("ab", "Mr. Robin Orwick won the seat.|Ms. Robin Orwick lost the seat."),
        ("ab", "Senator Daniel Orwick spoke.|Mayor Daniel Orwick spoke."),
        ("ab", "Daniel A. Orwick resigned.|Daniel B. Orwick was hired."),
        ("ab", "Police held Daniel Orwick, a farmer, on Monday. Judge Daniel Orwick will hear the case."),
        ("ab", "Police held Daniel Orwick, a tenant.|Daniel Orwick, a neighbor who is not related to him, spoke."),
        ("abcd", "Daniel Orwick, a nurse, spoke.|Daniel Orwick, a pilot, flew.|Daniel Orwick wept.|Mr. Orwick left."),
        ("aba", "Daniel Orwick, a taxi driver, was hurt.|Judge Daniel Orwick spoke.|Daniel Orwick sold his taxi."),
        ("aaa", "Daniel Orwick, a surgeon, spoke.|Hospital Director Dan Orwick agreed.|Mr. Orwick left."),
        ("aa", "Daniel Orwick, a former teacher, won.|Mayor Daniel Orwick spoke."),
        ("aa", "Police held Daniel Orwick, 52, on Monday.|The court freed Daniel Orwick, 53, on Friday."),
        ("aaa", "Christopher Orwick resigned.|Chris Orwick was hired.|The board thanked Mr. C. Orwick."),
        ("aa", "Inspector Dan Orwick said the fire was not related.|Police spokesman Dan Orwick spoke."),
        ("aa", "Robin Orwick, 24, said that he fell.|Robin Orwick, 24, said that she fell."),
        ("ab", "Robin Orwick said that he fell.|Robin Orwick said that she won."),
        ("aa", "Dan Orwick, a 49-year-old barber, died.|Police found Dan Orwick, a 49-year-old banker, on Monday."),
        ("ab", "Paula Orwick resigned.|Paul Orwick was hired."),
    ],
)
def test_descriptions_tell_namesakes_apart(expected, texts):
    assert people(*texts.split("|")) == expected


def test_a_brief_never_gives_one_namesake_the_other_s_role(tmp_path):
    texts = [
        "Police charged Robin Orwick, a plumber, with arson at Lorn Mill on Monday. Orwick denied the arson.",
        "Judge Robin Orwick will hear the Lorn Mill arson case in May. Orwick set bail at $9,000.",
        "The Lorn Mill arson case opened on Friday. Robin Orwick arrived at the court by car.",
    ]
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(f"Report\n\n{text}\n")
    workspace = Workspace(tmp_path / "workspace")
    workspace.ingest(sorted(tmp_path.glob("*.txt")), jobs=1)
    shown = workspace.sql(
        "SELECT text, first_text, later_text, clear FROM needs JOIN sentences USING (sentence_id) WHERE kind = 'name'"
    )
    forms = {text.split()[1]: tuple(rest) for text, *rest in shown.rows()}
    assert forms["denied"] == ("Robin Orwick, a plumber,", "Robin Orwick, a plumber,", True)
    assert forms["set"] == ("Judge Robin Orwick", "Judge Robin Orwick", True)
    assert forms["Orwick"] == (None, None, False)


def test_one_identity_across_the_workspace(tmp_path):
    stories = {
        "rail": "Minister Katherine M. Dovrell flew to the U.S. on Monday. Judge Daniel Orwick stayed.",
        "port": "Kate Dovrell opened a port in the United States on Friday. Judge Dan Orwick, 61, watched.",
        "crash": "Police charged Daniel Orwick, a truck driver, with speeding on Sunday.",
    }
    for name, text in stories.items():
        (tmp_path / "in" / name).mkdir(parents=True)
        (tmp_path / "in" / name / "1.txt").write_text(f"Report\n\n{text}\n")
    workspace = Workspace(tmp_path / "workspace")

    def shared():
        rows = workspace.sql("SELECT identity, collection, entity FROM entities ORDER BY ALL")
        nodes = workspace.cypher("MATCH (e:Entity) RETURN e.identity, e.collection, e.name")
        assert sorted(nodes.rows()) == rows.rows()
        return sorted(rows.group_by("identity").agg("entity")["entity"].to_list())

    workspace.ingest(tmp_path / "in", each=True, jobs=1)
    both = [["Dan Orwick", "Daniel Orwick"], ["Kate Dovrell", "Katherine M. Dovrell"], ["United States", "U.S."]]
    assert shared() == sorted([*both, ["Daniel Orwick"]])
    workspace.remove(collection="crash")
    assert shared() == both
