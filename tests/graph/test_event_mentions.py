"""Event mentions and their themes, through the real parser. Every event here is invented."""

import pytest

from themeflow import Workspace

# Two articles, and the word of each that tells the event.
ONE_EVENT = {
    "shoes": ("A reporter threw his shoes at President Orlan Vey in Tessaly.", "threw",
              "A reporter hurled two shoes at President Orlan Vey in Tessaly.", "hurled"),
    "bomb": ("A bomb exploded at a market in Tessaly, killing 12 people.", "exploded",
             "The blast at the market in Tessaly killed 12 people.", "blast"),
    "custody": ("Police arrested Orlan Vey for fraud.", "arrested",
                "Police announced the arrest of Orlan Vey for fraud.", "arrest"),
    "quake": ("A strong earthquake shook Tessaly and destroyed 300 homes.", "earthquake",
              "The quake destroyed 300 homes in Tessaly.", "quake"),
}  # fmt: skip
TWO_EVENTS = {
    "people": ("Police arrested Martin Dovrell for fraud.", "arrested",
               "Police arrested Sarah Karvan for fraud.", "arrested"),
    "possessor": ("Martin Dovrell's arrest shocked the town.", "arrest",
                  "Police arrested Sarah Karvan in the town.", "arrested"),
    "years": ("The 2010 quake destroyed many homes.", "quake", "The 2004 quake destroyed many homes.", "quake"),
    "days": ("A bomb exploded at a market on March 3, 2031.", "exploded",
             "A bomb exploded at a market on June 9, 2031.", "exploded"),
    "places": ("A train derailed in Portugal.", "derailed", "A train derailed in Norway.", "derailed"),
    "opposites": ("The council opened the old bridge.", "opened", "The council closed the old bridge.", "closed"),
}  # fmt: skip
ALLEGED = "It rained all day. Prosecutors allege that Martin Dovrell stole 40 paintings in Lisbon on March 3, 2031."


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("events")
    stories = {name: story[::2] for name, story in (ONE_EVENT | TWO_EVENTS).items()} | {"theft": [ALLEGED]}
    for name, texts in stories.items():
        (folder / "in" / name).mkdir(parents=True)
        for number, text in enumerate(texts):
            (folder / "in" / name / f"{number}.txt").write_text(text)
    workspace = Workspace(folder / "workspace")
    workspace.ingest(folder / "in", each=True, jobs=1)
    return workspace


@pytest.mark.parametrize("name", [*ONE_EVENT, *TWO_EVENTS])
def test_one_event_is_one_theme_and_two_of_a_kind_are_two(workspace, name):
    first, word, second, other = (ONE_EVENT | TWO_EVENTS)[name]
    mentions = workspace.sql("FROM event_mentions").filter(collection=name)
    a, b = (mentions.filter(sentence=s, word=w)["theme_id"].item() for s, w in ((first, word), (second, other)))
    assert (a == b) == (name in ONE_EVENT)


def test_a_lone_mention_has_its_offsets_status_and_particulars(workspace):
    row = workspace.sql("FROM event_mentions WHERE word = 'stole'").row(0, named=True)
    assert ALLEGED[row["start_char"] : row["end_char"]] == "stole"
    assert (row["status"], row["speaker"].lower()) == ("alleged", "prosecutors")
    assert row["participants"] == ["Martin Dovrell", "40 paintings"]
    assert (row["time"], row["place"], row["figures"]) == ("2031-03-03", "in Lisbon", ["40"])


def test_people_and_things_are_no_events(workspace):
    words = set(workspace.sql("SELECT word FROM event_mentions")["word"])
    assert words.isdisjoint({"reporter", "Dovrell", "Police", "homes", "people", "bridge", "Lisbon"})
