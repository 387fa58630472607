"""Every method, by name: the built-in ones, and those that other packages offer through entry points."""

import re
from difflib import get_close_matches
from functools import cache

from themeflow.errors import UsageError
from themeflow.progress import notice
from themeflow.summarize import baselines, default
from themeflow.summarize.method import Method
from themeflow.summarize.papers import gflow
from themeflow.summarize.papers.themes import combinations

DEFAULT_METHOD = "themeflow"
ENTRY_POINTS = "themeflow.methods"

_BUILT_IN = {
    method.name: method for method in (*default.METHODS, *gflow.METHODS, *baselines.METHODS, *combinations.METHODS)
}
# A name becomes a folder's name and an item in a list of methods. These three mean something else to `eval`.
_NAME = re.compile(r"(?!(all|mds|oracle)$)[a-z0-9][a-z0-9_-]*")


def methods() -> dict[str, Method]:
    return _BUILT_IN | _plug_ins()


def find_method(name: str | None) -> Method:
    wanted = DEFAULT_METHOD if name is None else name.strip().lower()
    if combinations.is_combination(wanted):
        return combinations.combine(wanted)
    if method := _BUILT_IN.get(wanted) or _plug_ins().get(wanted):
        return method
    hint = "".join(f" Did you mean {close}?" for close in get_close_matches(wanted, methods(), n=1))
    raise UsageError(f"Unknown method {name!r}.{hint} `themeflow methods` lists them.")


@cache
def _plug_ins() -> dict[str, Method]:
    """A plug-in that cannot be used is left out with a notice, so that it takes no other method down."""
    from importlib.metadata import entry_points

    found: dict[str, Method] = {}
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: (entry.name, entry.value)):
        try:
            method = entry.load()
            if not isinstance(method, Method):
                raise TypeError("it is not a themeflow.Method")
            if not _NAME.fullmatch(method.name) or combinations.is_combination(method.name):
                raise ValueError(f"the name {method.name!r} is reserved, or is not lower-case letters, digits, - and _")
            if method.name in _BUILT_IN | found:
                raise ValueError(f"another method is named {method.name}")
        except Exception as error:
            notice(f"The plug-in {entry.value} was left out: {error}")
        else:
            found[method.name] = method
    return found
