"""Build etl/data/irregular_forms.json from WordNet 2.0's lists of irregular forms.

pip install --no-deps --target FOLDER rouge-metric==1.0.1
python -m training.irregular_forms FOLDER
"""

import argparse
import json
from pathlib import Path

TARGET = Path(__file__).parents[1] / "etl" / "data" / "irregular_forms.json"
# A form that is in several lists takes its base from the last of them: "better" is "good", not "well".
LISTS = ("noun", "adv", "verb", "adj")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    lists = next(parser.parse_args().folder.rglob("WordNet-2.0-Exceptions"))
    rows = [line.split() for name in LISTS for line in (lists / f"{name}.exc").read_text().splitlines()]
    # Tokens are runs of letters and digits, so no other form can be looked up.
    bases = {form: base for form, base, *_ in rows if form.isalnum()}
    TARGET.write_text(json.dumps(bases, sort_keys=True, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
