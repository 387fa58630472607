def test_the_main_verb_lies_past_attributions_and_asides(example):
    query = "SELECT lemma FROM assertions JOIN sentences USING (sentence_id) WHERE starts_with(text, $opening)"
    assert example.sql(query, {"opening": "The Orrin Dam collapsed early Monday"}).item() == "collapse"
    assert example.sql(query, {"opening": "Police arrested the chief executive"}).item() == "arrest"


def test_the_example_opens_with_its_main_event_and_gives_only_the_last_toll(example):
    summary = example.summarize()
    assert summary.text.startswith("The Orrin Dam collapsed on March 4")
    assert [toll for toll in ("14", "31", "44", "52", "54") if f" {toll} " in summary.text] == ["54"]
