"""Every method, by name."""

from difflib import get_close_matches

from themeflow.errors import UsageError
from themeflow.summarize.baselines import METHODS as BASELINES
from themeflow.summarize.gflow import METHODS as GFLOW
from themeflow.summarize.method import Method

DEFAULT_METHOD = "gflow"


def methods() -> dict[str, Method]:
    return {method.name: method for method in (*GFLOW, *BASELINES)}


def find_method(name: str | None) -> Method:
    known = methods()
    wanted = DEFAULT_METHOD if name is None else name.strip().lower()
    if wanted not in known:
        hint = "".join(f" Did you mean {close}?" for close in get_close_matches(wanted, known, n=1))
        raise UsageError(f"Unknown method {name!r}.{hint} `themeflow methods` lists them.")
    return known[wanted]
