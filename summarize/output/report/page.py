"""The shell of every HTML page: one file, with its style and script inside, that may load nothing else."""

import base64
import hashlib
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined


@cache
def _environment(package: str) -> Environment:
    loader = ChoiceLoader([PackageLoader(package), PackageLoader("themeflow.summarize.output.report")])
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)


def _allowed(code: str) -> str:
    """The source in a Content-Security-Policy that allows this inline code and no other."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()}'" if code else "'none'"


def render_page(package: str, template: str, assets: tuple[str, ...] = (), /, **values: object) -> str:
    """Fill a template that extends page.html. It and its .css and .js `assets` are in the package's templates folder.

    The policy refuses `style` attributes, so templates use classes and SVG attributes. The page is ASCII, and so reads
    the same whatever encoding it is saved in.
    """
    environment = _environment(package)
    assert environment.loader
    code = {name: environment.loader.get_source(environment, name)[0] for name in ("page.css", *assets)}
    style, script = ("".join(code[name] for name in code if name.endswith(kind)) for kind in (".css", ".js"))
    policy = (
        f"default-src 'none'; style-src {_allowed(style)}; script-src {_allowed(script)}; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    page = environment.get_template(template).render(values, style=style, script=script, policy=policy)
    return page.encode("ascii", "xmlcharrefreplace").decode() + "\n"
