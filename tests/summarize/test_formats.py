from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from themeflow.summarize.summary import Summary, SummarySentence

PIECES = ["<b>", "[a](b)", "![", "`", "*", "_", "# ", "1. ", "- ", "> ", "\n", "\x1b[2J", "&amp;", "|", "\\", "word "]
awkward = st.lists(st.sampled_from(PIECES), min_size=1).map("".join)


def summary_of(text):
    sentence = SummarySentence(text, text, text, None, 0, len(text), None, text, None, "d", "d-0")
    return Summary(text, "gflow", (sentence,))


@given(awkward)
def test_wording_never_becomes_markdown(text):
    def shape(summary):
        blocks = MarkdownIt().parse(summary.render("markdown"))
        return [(block.type, [child.type for child in block.children or []]) for block in blocks]

    assert shape(summary_of(text + "x")) == shape(summary_of("x"))


@given(awkward, st.sampled_from(["text", "plain", "json", "markdown"]))
def test_no_format_passes_on_an_escape_code(text, format):
    assert "\x1b" not in summary_of(text).render(format)
