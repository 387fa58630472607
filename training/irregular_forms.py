"""Build the table of irregular forms that ROUGE's stemmer looks words up in, from WordNet 2.0's lists."""

from training.recipes import Content
from training.sources import irregular_forms_folder

# A form that is in several lists takes its base from the last of them: "better" is "good", not "well".
LISTS = ("noun", "adv", "verb", "adj")


def build(*_: object) -> list[Content]:
    folder = irregular_forms_folder()
    rows = [line.split() for name in LISTS for line in (folder / f"{name}.exc").read_text("utf-8").splitlines()]
    # Tokens are runs of letters and digits, so no other form can be looked up.
    bases = {form: base for form, base, *_ in rows if form.isalnum()}
    return [dict(sorted(bases.items()))]
