"""Questions and updates, on articles of our own about invented events and people."""

import datetime
import json
import shutil

import pytest

import themeflow
from tests.stories import BRIDGE, ORCHARD, write_story
from themeflow import Edit, Method, Pick, Request, ThemeflowError, UsageError, Workspace
from themeflow.etl.meaning import encoder
from themeflow.etl.meaning.reranker import rerank
from themeflow.eval.corpus import read_corpus
from themeflow.summarize.summary import write_summary

EARLY = {
    "fire.txt": """Fire at the Brask paper mill

June 2, 2031

A fire destroyed the Brask paper mill in Norrow on Monday and killed four workers.
Firefighters from six towns fought the flames at the Brask mill through the night.
Smoke from the fire closed the schools of Norrow.
""",
    "owner.txt": """Mill owner promises wages

June 3, 2031

The fire at the Brask paper mill in Norrow killed four workers, the police said on Tuesday.
Halvik Paper, which owns the Brask mill, promised to pay wages until September.
Anglers found hundreds of poisoned trout in the river below the Brask mill.
""",
}
LATE = {
    "arrest.txt": """Manager arrested over mill fire

June 9, 2031

The fire at the Brask paper mill in Norrow killed seven workers, the police said on Monday.
Detectives arrested the manager of the Brask mill for switching off the sprinklers.
Firefighters from six towns fought the flames at the Brask mill through the night.
Smoke from the fire closed the schools of Norrow.
""",
}
REPEAT = {
    "again.txt": """Norrow mourns

June 5, 2031

Four workers died when a fire destroyed the Brask paper mill in Norrow, police reported on Thursday.
Through the night, firefighters from six towns fought the flames.
The schools of Norrow were closed by smoke from the fire.
""",
}
UNDATED = {"note.txt": "Volunteers served soup to the firefighters outside the Brask paper mill in Norrow.\n"}
COLLECTIONS = {
    "early": EARLY,
    "late": LATE,
    "repeat": REPEAT,
    "whole": EARLY | REPEAT | LATE | UNDATED | ORCHARD,
    "bridge": BRIDGE,
}


@pytest.fixture(scope="module")
def mill(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mill")
    for name, story in COLLECTIONS.items():
        write_story(folder / "articles" / name, story)
    workspace = Workspace(folder / "workspace")
    workspace.ingest(folder / "articles", each=True, for_methods="questions", jobs=1)
    return workspace


def ask(workspace, collection, **options):
    return workspace.summarize(collection, method="themeflow", **options)


@pytest.mark.parametrize(
    ("query", "word"),
    [
        ("What happened to the fish?", "trout"),
        ("SPRINKLER", "sprinklers"),
        ("salaries at Halvik", "wages"),
        ("Who was taken into custody?", "arrested"),
        ("Who pays the wage?", "wages"),
        ("How many people died?", "killed seven"),
    ],
)
def test_a_narrow_question_gets_its_answer_and_no_padding(mill, query, word):
    sentences = ask(mill, "whole", query=query).sentences
    assert sentences
    assert all(word in sentence.text for sentence in sentences)


def test_an_overtaken_statement_is_no_answer_even_to_its_own_words(mill):
    for verbatim in (False, True):
        text = ask(mill, "whole", query="Did the fire kill four workers?", verbatim=verbatim).text
        assert "seven" in text
        assert "four" not in text.lower()


def test_each_of_two_questions_is_answered_in_turn(mill):
    first, second, *_ = ask(mill, "whole", query="Who was arrested? What did anglers find?").sentences
    assert ("arrested" in first.text, "trout" in second.text) == (True, True)


def test_a_question_may_ask_for_the_article_that_is_off_topic(mill):
    assert "cherry" not in ask(mill, "whole").text
    text = ask(mill, "whole", query="cherry frost").text
    assert "cherry crop" in text
    assert "Brask" not in text


@pytest.mark.parametrize(
    "query",
    [
        "Who won the chess tournament?",
        "police pensions",
        "The pope on the Brask paper mill fire",
        "What did the pope say about the Brask paper mill fire?",
        "Chess in Peru. Describe its champions, their openings and the prizes.",
        "火山",
        "[SEP] \udc80 " + "x" * 9000,
    ],
    ids=lambda query: ascii(query[:20]),
)
def test_an_unrelated_question_gets_nothing(mill, query):
    summary = ask(mill, "whole", query=query)
    assert summary.sentences == ()
    assert "is relevant" in summary.reason


def test_the_whole_workspace_is_asked_and_the_story_is_named(mill, cli):
    command = ("summarize", "-w", mill.folder, "--query", "Why was the river crossing shut?")
    found = json.loads(cli(*command, "--format", "json").out)
    assert found["stories"] == [found["collection"]] == [found["sentences"][0]["collection"]] == ["bridge"]
    summary = mill.summarize(query=command[-1])
    assert "\nStory: bridge [1" in summary.render("text")
    assert "**Story:** bridge \\[1" in summary.render("markdown")
    assert "Story" not in ask(mill, "bridge", query=command[-1]).render("text")


def test_a_workspace_is_asked_for_what_is_current_in_it(mill):
    assert "four" not in mill.summarize(query="How many workers did the mill fire kill?").text.lower()


def test_a_survey_of_the_workspace_tells_one_story(mill):
    summary = mill.summarize(query="The Orlen Bridge. Describe its closure, the cracks and the repairs.")
    assert summary.stories == ("bridge",)
    assert len(summary.sentences) > 1


def test_a_workspace_may_have_no_answer(mill):
    summary = mill.summarize(query="Who won the chess tournament?")
    assert (summary.sentences, summary.stories, summary.collection) == ((), (), "")
    assert "Nothing in the workspace is relevant" in summary.reason
    assert not mill.summarize(query="Who was arrested?", since="2040-01-01").sentences
    with pytest.raises(UsageError, match="name one with -c"):
        mill.summarize(query="What happened?")


def test_vectors_are_made_once_and_go_with_their_article(mill, tmp_path, monkeypatch):
    workspace, embedded, embed = Workspace(shutil.copytree(mill.folder, tmp_path / "w")), [], encoder.embed
    monkeypatch.setattr(encoder, "embed", lambda texts, threads: embedded.extend(texts) or embed(texts, threads))
    known, new = "Smoke from the fire closed the schools of Norrow.", "A vexillologist hid the cracks in the chimney."
    workspace.ingest([f"{known} {new}", f"{new} {known}"], "note", jobs=1)
    assert embedded == []
    assert workspace.summarize(query="Who concealed the damage to the chimney?").stories == ("note",)
    assert embedded == [new]
    workspace.sql("UPDATE documents SET text = $text WHERE collection = 'note'", {"text": known}, write=True)
    vectors = workspace.sql("SELECT vector FROM sentence_vectors")["vector"].to_list()
    assert (embed([known])[0] in vectors, embed([new])[0] in vectors) == (True, False)
    assert workspace.sql("FROM document_signs ANTI JOIN documents USING (document_id)").is_empty()
    assert not workspace.summarize(query="Who concealed the damage to the chimney?").sentences


def test_a_vector_does_not_depend_on_its_batch():
    texts = [f"The ferry made {count} crossings." for count in range(12)]
    stored = encoder.embed(texts)
    assert stored == [encoder.embed([text])[0] for text in texts]
    vectors = encoder.unit_vectors(some := [*stored[:2], *encoder.embed(["Frost ruined the cherries."])])
    assert encoder.rough_cosines(encoder.signs(some), vectors[0]) == pytest.approx(vectors @ vectors[0], abs=0.12)


def test_the_reranker_scores_each_passage_by_itself():
    passages = ["Norrow has 3,520 inhabitants.", "Norrow is well known for its museums and for its paper mill."]
    scores = rerank("How many people live in Norrow?", passages)
    assert scores[0] > 5 > 0 > scores[1]
    assert scores[1:] == pytest.approx(rerank("How many people live in Norrow?", passages[1:]), abs=0.02)


def test_a_question_is_shown_in_the_report_and_counts_among_the_reasons(mill):
    page = mill.summarize(query="Who was arrested?", report=True).render("html")
    assert "Question: <b>Who was arrested?" in page
    assert "bears on the question" in page


def test_a_question_that_names_nothing_gets_the_story(mill, caplog):
    assert "Brask" in ask(mill, "early", query="What happened?").text
    assert "names nothing in particular" in caplog.text


@pytest.mark.parametrize(
    ("collection", "options"),
    [
        ("late", {"known": "early"}),
        ("late", {"known": ["early", "repeat"]}),
        ("whole", {"since": "2031-06-09"}),
        ("whole", {"since": datetime.date(2031, 6, 4)}),
    ],
)
def test_an_update_names_its_subject_and_tells_only_the_news(mill, collection, options):
    summary = ask(mill, collection, **options)
    assert "Brask" in summary.sentences[0].text
    assert "seven workers" in summary.text
    assert "arrested" in summary.text
    assert not any(old in summary.text.lower() for old in ("four", "six towns", "schools", "soup"))


@pytest.mark.parametrize(
    ("collection", "options"),
    [
        ("early", {"known": "early"}),
        ("repeat", {"known": "early"}),
        ("whole", {"since": "2031-06-10"}),
        ("late", {"known": "early", "query": "schools"}),
    ],
)
def test_repetition_is_not_news(mill, collection, options):
    summary = ask(mill, collection, **options)
    assert summary.sentences == ()
    assert "is new" in summary.reason


def test_an_unrelated_known_collection_hides_nothing(mill):
    assert "killed four workers" in ask(mill, "early", known="bridge").text


def test_since_says_that_it_leaves_out_undated_articles(mill, caplog):
    ask(mill, "whole", since="2031-06-09")
    assert "leaves out 1 article of 'whole' with no date" in caplog.text


def test_nothing_to_say_is_no_failure(mill, cli, tmp_path):
    command = ("summarize", "-w", mill.folder, "--method", "themeflow", "--known", "early", "--known", "repeat")
    as_json, as_text = cli(*command, "-c", "early", "--format", "json"), cli(*command, "-c", "early")
    assert (as_json.code, as_text.code, as_text.out) == (0, 0, "")
    assert json.loads(as_json.out)["sentences"] == []
    assert [json.loads(as_json.out)["reason"]] == as_json.notices
    assert cli(*command, "--all", "--out-dir", tmp_path).code == 0
    assert (tmp_path / "repeat.txt").read_text() == ""
    assert "arrested" in (tmp_path / "late.txt").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "lexrank", "query": "fire"}, "lexrank does not take --query"),
        ({"method": "gflow", "since": "2031-06-09"}, "gflow does not take --since"),
        ({"since": "last week"}, "YYYY-MM-DD"),
        ({"since": "2031-02-30"}, "YYYY-MM-DD"),
        ({"query": " "}, "query is empty"),
        ({"known": "early"}, "needs a workspace"),
    ],
)
def test_wrong_usage_fails_before_any_file_is_read(tmp_path, options, message):
    with pytest.raises(UsageError, match=message):
        themeflow.summarize(tmp_path / "missing", **options)


def test_misspelt_names_are_errors(mill):
    with pytest.raises(ThemeflowError, match="no collection 'erly'"):
        mill.summarize_all(method="themeflow", known="erly")
    with pytest.raises(TypeError, match="'qeury'"):
        ask(mill, "late", qeury="fire")


@pytest.mark.parametrize("method", ["themeflow", "em6+cm2"])
def test_verbatim_makes_no_edit(example, method):
    assert any(sentence.edits for sentence in example.summarize(method=method).sentences)
    assert all(s.text == s.original for s in example.summarize(method=method, verbatim=True).sentences)


def test_a_method_that_edits_anyway_is_refused(mill):
    method = Method("clip", "", lambda c, _: [Pick(c.sentences["sentence_id"][0], (Edit(0, 2, "", "word"),))])
    with mill.ready(["parse"]) as (session, _), pytest.raises(ThemeflowError, match="--verbatim"):
        write_summary(session.collection("late"), method, Request(verbatim=True))


def test_eval_gives_questions_and_earlier_sets_to_methods_that_take_them(cli, tmp_path):
    corpus = tmp_path / "corpus"
    for letter, story in {"A": EARLY, "B": LATE}.items():
        write_story(corpus / "docs" / f"D01A-{letter}", story)
        write_story(corpus / "models", {f"D01-{letter}.M.100.A.A": "The manager of the mill was arrested."})
    (corpus / "topics.sgml").write_text("<num>D01A</num><title>Mill</title><narr>What of the Brask mill?</narr>")
    assert [topic.known for topic in read_corpus(corpus).topics] == [(), ("D01A-A",)]
    command = (
        "eval",
        corpus,
        "--method",
        "themeflow,lead",
        "--sentences",
        4,
        "--no-reading",
        "-w",
        tmp_path / "w",
        "--jobs",
        1,
    )
    given = cli(*command, "--out-dir", tmp_path / "given").out
    assert "themeflow ran with --query and --known." in given
    assert "lead ran with" not in given
    assert "ran with" not in cli(*command, "--no-query", "--no-known", "--out-dir", tmp_path / "bare").out
    old_news = ["schools" in (tmp_path / run / "themeflow" / "D01A-B.txt").read_text() for run in ("given", "bare")]
    assert old_news == [False, True]
