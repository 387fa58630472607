from themeflow.etl import wordnet
from training.wordnet import build_tables, read_wordnet


def test_senses_come_commonest_first():
    assert [wordnet.lexical_class(sense) for sense in wordnet.senses("dog", "NOUN")[:2]] == ["animal", "person"]


def test_synonyms_depend_on_the_part_of_speech():
    assert wordnet.synonymous("buy", "purchase", "VERB")
    assert not wordnet.synonymous("buy", "sell", "VERB")
    assert not wordnet.synonymous("fire", "dismiss", "NOUN")


def test_hypernyms_lead_up_to_general_nouns():
    mayor, person = (wordnet.senses(word, "NOUN")[0] for word in ("mayor", "person"))
    assert person in wordnet.ancestors(mayor)
    assert person not in wordnet.hypernyms(mayor)


def test_noun_classes():
    nouns = ("mayor", "person", "committee", "city")
    assert [wordnet.noun_class(noun) for noun in nouns] == ["person", "person", "group", "location"]


def test_relations_between_words():
    assert "lose" in wordnet.antonyms("win")
    assert "destruction" in wordnet.derived_forms("destroy", "VERB", "NOUN")
    assert wordnet.derived_forms("destruction", "NOUN", "VERB").count("destroy") == 1


def test_unknown_words_have_no_relatives():
    for word in ("", "zzzzzz", "dog:NOUN", "\U0010ffff"):
        assert not wordnet.senses(word, "NOUN") and not wordnet.antonyms(word) and wordnet.noun_class(word) is None


def test_the_reader_resolves_pointers_between_words(tmp_path):
    for pos in ("noun", "verb", "adj", "adv"):
        (tmp_path / f"data.{pos}").write_text("  1 a licence\n")
        (tmp_path / f"index.{pos}").write_text("")
    (tmp_path / "data.noun").write_text("00000007 04 n 02 Big_Zork 0 zorking 0 001 + 00000007 v 0201 | an act\n")
    (tmp_path / "data.verb").write_text("00000007 38 v 01 zork 0 000 01 + 02 00 | to move\n")
    (tmp_path / "index.noun").write_text("big_zork n 1 0 1 0 00000007\nzorking n 1 1 + 1 0 00000007\n")
    (tmp_path / "index.verb").write_text("zork v 1 0 1 0 00000007\n")
    read = read_wordnet(tmp_path)
    noun, verb = read.synsets
    assert (noun.lemmas, noun.lexical_class, verb.lexical_class) == (("big zork", "zorking"), "act", "motion")
    assert [(p.target, p.source_lemma, p.target_lemma) for p in noun.pointers] == [(verb.id, "zorking", "zork")]
    assert build_tables(read)["words"]["derived"].to_list() == [[], [1], [-1]]
