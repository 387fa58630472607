from pkgutil import resolve_name

import polars as pl
import pytest

from themeflow.errors import ThemeflowError
from themeflow.etl.shipped import read_shipped
from training.__main__ import train
from training.recipes import RECIPES, ROOT, Recipe, in_order, read_record

FOLDERS = ("etl", "graph", "summarize", "eval", "sql", "themeflow")
SHIPPED = sorted(path.relative_to(ROOT).as_posix() for folder in FOLDERS for path in ROOT.glob(f"{folder}/data/[!.]*"))


def test_every_shipped_file_has_one_recipe():
    assert sorted(file for recipe in RECIPES.values() for file in recipe.files) == SHIPPED


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)
def test_each_file_records_its_recipe_and_corpora_that_it_may_be_trained_on(recipe):
    assert callable(resolve_name(recipe.function))
    for file in recipe.files:
        record = read_record(ROOT / file)
        assert record == recipe.record
        assert record["corpora"]
        assert not {"duc2004", "multinews", "gold/paraphrase"} & set(record["corpora"])
        assert file in (ROOT / "NOTICE.md").read_text()


def test_recipes_run_after_those_that_they_read():
    names = [recipe.name for recipe in in_order()]
    assert sorted(names) == sorted(RECIPES)
    assert all(names.index(earlier) < names.index(name) for name in names for earlier in RECIPES[name].after)
    assert [recipe.name for recipe in in_order(["query", "background"])] == ["background", "query"]


def test_an_unknown_recipe_or_a_missing_corpus_stops_training_before_it_starts(tmp_path):
    with pytest.raises(ThemeflowError, match="No such recipe: nothing"):
        train(tmp_path, ["nothing"])
    with pytest.raises(ThemeflowError, match="lacks duc2006"):
        train(tmp_path, ["query"])


def invented(data, corpora):
    return [pl.DataFrame({"corpus": corpora}), {"weight": 2}]


def test_a_recipe_writes_the_same_bytes_again_and_its_record_stays_out_of_the_values(tmp_path):
    recipe = Recipe("invented", ("table.parquet", "weights.json"), f"{__name__}:invented", ("tac2009",))
    assert recipe.build(tmp_path, tmp_path) == list(recipe.files)
    assert recipe.build(tmp_path, tmp_path) == []
    assert [read_record(path) for path in tmp_path.iterdir()] == [{"recipe": "invented", "corpora": ["tac2009"]}] * 2
    assert pl.read_parquet(tmp_path / "table.parquet")["corpus"].to_list() == ["tac2009"]
    assert read_shipped(tmp_path / "weights.json") == {"weight": 2}
