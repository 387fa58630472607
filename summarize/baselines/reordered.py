"""Select first and order afterwards: the pipeline that G-FLOW's joint search is compared with."""

from themeflow.summarize.baselines.submodular import submodular
from themeflow.summarize.collection import Collection
from themeflow.summarize.method import Pick, Request
from themeflow.summarize.papers.themes.order.context import order_by_context


def submodular_reordered(collection: Collection, request: Request) -> list[Pick]:
    return order_by_context(collection, submodular(collection, request))
