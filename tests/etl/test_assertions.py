import themeflow
from themeflow.etl.readers import read_text


def test_the_main_verb_lies_past_attributions_and_asides(example):
    query = "SELECT lemma FROM assertions JOIN sentences USING (sentence_id) WHERE starts_with(text, $opening)"
    assert example.sql(query, {"opening": "The Orrin Dam collapsed early Monday"}).item() == "collapse"
    assert example.sql(query, {"opening": "Police arrested the chief executive"}).item() == "arrest"


def test_the_example_opens_with_its_main_event_and_gives_only_the_last_toll(example):
    summary = example.summarize()
    assert summary.text.startswith("The Orrin Dam collapsed on March 4")
    assert [toll for toll in ("14", "31", "44", "52", "54") if f" {toll} " in summary.text] == ["54"]


def test_articles_that_never_explain_themselves_still_get_a_summary():
    text = "She closed the bridge after the inspection. The two sides then blamed each other for the cracks."
    assert "closed the bridge" in themeflow.summarize(text).text


def test_today_counts_from_the_dateline_of_an_article_filed_a_day_late():
    body = "<TEXT><P>LENN, March 3 (Wire) -- The Orlen Bridge closed today.</P></TEXT>"
    [article] = read_text(f"<DOC><DATE_TIME>2031-03-04</DATE_TIME>{body}</DOC>", "wire")
    assert article.date.isoformat() == "2031-03-03"


def test_a_falling_count_of_the_missing_is_one_measure(example):
    query = "SELECT DISTINCT value FROM figures WHERE kind = 'missing' AND NOT outdated"
    assert example.sql(query).item() == 1


def test_a_main_clause_is_supported_without_its_afterthought(example):
    assert example.summarize().sentences[0].support
