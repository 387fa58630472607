# %% [markdown]
# # Questioning a story
#
# Run this cell by cell in an editor that knows `# %%`, or whole with `python examples/notebook.py`, from the root
# of a clone. It keeps the invented dam collapse in the workspace `news`, as the README does.

# %%
import networkx as nx
import polars as pl

import themeflow

pl.Config(tbl_rows=20, tbl_cols=12, fmt_str_lengths=70, tbl_width_chars=160, tbl_hide_column_data_types=True)
workspace = themeflow.Workspace("news")
workspace.ingest("examples/dam-collapse", collection="dam", jobs=1)  # a second run finds nothing to do

# %% [markdown]
# ## What happened, and when?

# %%
timeline = workspace.analyze("timeline", "dam", {"per_day": 1})
print(timeline.select("day", "event", "articles"))

# %% [markdown]
# ## How did the toll change?

# %%
toll = workspace.analyze("changing-figures", "dam", {"measure": "dead"})
print(toll.select("date", "figure", "status", rise=pl.col("value").diff()))

# %% [markdown]
# ## What did the operator do?
#
# A question of your own needs no joins: the views have names, dates and sentences.

# %%
deeds = workspace.sql(
    """
    SELECT date, modal, action, whom FROM events
    WHERE collection = 'dam' AND who = $who AND action <> 'say' AND NOT negated
    ORDER BY date, predicate_id
    """,
    {"who": "Norvane Hydro"},
)
print(deeds)

# %% [markdown]
# ## Which day's article covers which theme?

# %%
coverage = workspace.analyze("source-coverage", "dam")
by_day = coverage.with_columns(day=pl.col("date").dt.strftime("%b %d"))
print(by_day.pivot("day", index="theme", values="sentences", aggregate_function="sum"))

# %% [markdown]
# ## Who connects the story?
#
# Entities that share sentences make a network, in which networkx finds the go-betweens.

# %%
pairs = workspace.analyze("entities-together", "dam", {"top": 200})
centrality = nx.betweenness_centrality(nx.Graph(pairs.select("entity", "other").rows()))
go_betweens = sorted(centrality, key=lambda name: (-centrality[name], name))[:5]
print(go_betweens)
