from datetime import date

import duckdb

from themeflow.sql.views import view_scripts


def stored(workspace, query):
    """What a client that knows nothing of themeflow sees."""
    with duckdb.connect(workspace.folder / "themeflow.duckdb", read_only=True) as database:
        return database.sql(query).fetchall()


def test_a_plain_client_reads_every_view(example):
    assert all(stored(example, f"SELECT * FROM {view}") for view in view_scripts())
    counts = "SELECT (SELECT count(*) FROM {}), (SELECT count(*) FROM {}), (SELECT count(*) FROM {})"
    assert stored(example, counts.format("article_sentences", "events", "reported_figures")) == stored(
        example, counts.format("sentences", "predicates", "figures")
    )


def test_events_turn_passives_round_and_name_what_pronouns_mean(example):
    events = example.sql("SELECT who, action, whom, article, date FROM events").rows()
    assert ("Norvane Hydro", "operate", "The 42-meter dam", "01-dam-collapses.txt", date(2024, 3, 4)) in events
    assert ("Pavel Undset", "join") in [event[:2] for event in events]  # "He said he had joined ..."


def test_views_of_another_release_are_hidden_by_a_reader_and_replaced_by_a_writer(example_copy):
    example_copy.sql(
        "CREATE OR REPLACE VIEW quotations AS SELECT 'old' AS speaker; DROP VIEW reported_figures;"
        "UPDATE settings SET value = 'old' WHERE name = 'views'",
        write=True,
    )
    speakers, figures = "SELECT speaker FROM quotations", "SELECT max(value) FROM reported_figures WHERE latest"
    assert "Pavel Undset" in example_copy.sql(speakers)["speaker"]
    highest = example_copy.sql(figures).rows()
    assert stored(example_copy, speakers) == [("old",)]
    example_copy.ingest()
    assert ("Pavel Undset",) in stored(example_copy, speakers)
    assert stored(example_copy, figures) == highest


def test_a_dropped_view_comes_back_and_a_table_of_the_same_name_stays(example_copy):
    example_copy.sql("DROP VIEW themes; DROP VIEW events; CREATE TABLE events AS SELECT 7 AS mine", write=True)
    example_copy.ingest()
    assert stored(example_copy, "SELECT count(*) > 0 FROM themes") == [(True,)]
    assert stored(example_copy, "SELECT * FROM events") == [(7,)]
