import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from themeflow.errors import ThemeflowError, UsageError
from themeflow.graph.engines import check_address
from themeflow.graph.engines.statement import Statement


@pytest.mark.parametrize(
    "text",
    [
        "",
        "// nothing",
        "install json",
        "/* note */ LOAD EXTENSION json",
        "ATTACH 'other' AS other (dbtype lbug)",
        "PROFILE COPY (RETURN 1) TO 'out.csv'",
        "CHECKPOINT",
        "CALL threads = 1",
        "CALL db.clearQueryCaches()",
        "MATCH (n) CALL `db`.`createLabel`('x') RETURN n",
        "WITH 1 AS x LOAD FROM 'in.csv' RETURN *",
        "WITH 1 AS x LOAD CSV WITH HEADERS FROM 'in.csv' AS row RETURN row",
        "MATCH (n) CALL { WITH n RETURN 1 AS x } IN TRANSACTIONS RETURN x",
        "SHOW TRANSACTIONS YIELD transactionId AS id TERMINATE TRANSACTIONS id",
        "CREATE USER someone",
        "MATCH (n) SET n.id = 1",
        "RETURN 1 // note\r; CHECKPOINT",
        r"RETURN '\u0027'",
    ],
)
def test_refused_without_write(text):
    with pytest.raises(ThemeflowError):
        Statement.parse(text).require_read_only()


def test_keywords_as_names_are_allowed():
    statement = Statement.parse("MATCH (n:Set {delete: $a}) /* $b; */ RETURN n.call AS call, n.set AS set ORDER BY 1;")
    statement.require_read_only()
    assert statement.parameters == {"a"}


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["'", '"', "`", "\\", ";", "//", "/*", "*/", "\n", " DELETE n", "$x", "CALL x"])))
def test_a_string_is_never_taken_for_code(pieces):
    text = "RETURN '" + "".join(pieces).replace("\\", "\\\\").replace("'", "\\'") + "'"
    statement = Statement.parse(text)
    statement.require_read_only()
    assert (statement.text, statement.parameters) == (text, set())


@pytest.mark.parametrize("address", ["", "http://host", "bolt://", "bolt://me:secret@host", "bolt://host:secret"])
def test_bad_addresses_are_not_repeated(address):
    with pytest.raises(UsageError) as caught:
        check_address(address)
    assert "secret" not in str(caught.value)
