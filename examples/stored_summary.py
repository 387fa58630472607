"""Summarize a stored story, then ask its graph which main themes the summary leaves out. Nothing is parsed again.

python examples/stored_summary.py WORKSPACE [COLLECTION] [--words N]
"""

import argparse
import sys

import themeflow

LEFT_OUT = """
MATCH (s:Sentence)-[:COVERS]->(t:Theme {workspace: $workspace, collection: $collection})
WITH t, max(CASE WHEN s.id IN $chosen THEN 1 ELSE 0 END) AS told
WHERE told = 0
RETURN t.label AS theme, t.document_count AS articles
ORDER BY t.relevance DESC, theme
LIMIT 5
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("workspace")
    parser.add_argument("collection", nargs="?")
    parser.add_argument("--words", type=int, default=100)
    arguments = parser.parse_args()

    workspace = themeflow.Workspace(arguments.workspace)  # it remembers whether its graph is embedded or in Neo4j
    summary = workspace.summarize(arguments.collection, words=arguments.words)
    print(summary.render("text"))

    chosen = [sentence.sentence_id for sentence in summary.sentences]
    left_out = workspace.cypher(LEFT_OUT, {"collection": summary.collection, "chosen": chosen})
    print("Left out:")
    for theme, articles in left_out.iter_rows():
        print(f"- {theme} (articles: {articles})")


if __name__ == "__main__":
    try:
        main()
    except themeflow.ThemeflowError as error:
        sys.exit(str(error))
