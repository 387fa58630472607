"""A model's rules and labels as plain data. spaCy is slow to import, so it reads them once, for the cache."""

import hashlib
import json
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from themeflow.cache import cache_folder, keep
from themeflow.etl.parse.lemmas import KEYS, OPERATORS
from themeflow.etl.parse.network.encoder import FEATURES

_FORMAT = 1  # raise it when `_read` gives something else
_SOURCES = (
    "config.cfg",
    "tokenizer",
    "vocab/lookups.bin",
    "tagger/cfg",
    "parser/moves",
    "ner/moves",
    "attribute_ruler/patterns",
    "lemmatizer/lookups/lookups.bin",
)
_ENCODER = {
    "@architectures": "spacy.Tok2Vec.v2",
    "embed": {"@architectures": "spacy.MultiHashEmbed.v2", "include_static_vectors": False},
    "encode": {"@architectures": "spacy.MaxoutWindowEncoder.v2", "window_size": 1},
}
_LISTENER = {"@architectures": "spacy.Tok2VecListener.v1"}
_MOVES = {"@architectures": "spacy.TransitionBasedParser.v2", "extra_state_tokens": False, "use_upper": True}
_COMPONENTS = {
    "tok2vec": {"factory": "tok2vec", "model": _ENCODER},
    "tagger": {"factory": "tagger", "model": {"@architectures": "spacy.Tagger.v2", "tok2vec": _LISTENER}},
    "parser": {
        "factory": "parser",
        "learn_tokens": False,
        "model": {**_MOVES, "state_type": "parser", "tok2vec": _LISTENER},
    },
    "attribute_ruler": {"factory": "attribute_ruler"},
    "lemmatizer": {"factory": "lemmatizer", "mode": "rule"},
    "ner": {"factory": "ner", "model": {**_MOVES, "state_type": "ner", "tok2vec": _ENCODER}},
}
_LANGUAGE = {"lang": "en", "tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}


def model_rules(folder: Path) -> dict[str, Any] | None:
    """The arguments of `Tokenizer`, `Lexicon`, `Network` and `Lemmas`, or None if only spaCy can run the model."""
    sources = [folder / name for name in _SOURCES]
    if not all(source.is_file() for source in sources):
        return None
    digest = hashlib.sha256(f"{_FORMAT} {version('spacy')}".encode())
    for source in sources:
        digest.update(source.read_bytes())
    path = cache_folder("rules") / f"{digest.hexdigest()[:32]}.json"
    rules: dict[str, Any] | None
    try:
        rules = json.loads(path.read_bytes())
    except (OSError, ValueError):
        if rules := _read(folder):
            keep(path, lambda file: file.write_text(json.dumps(rules)))
    return rules


def _read(folder: Path) -> dict[str, Any] | None:
    import spacy
    from spacy.lang.norm_exceptions import BASE_NORMS
    from spacy.symbols import IDS

    if not _is_known(spacy.util.load_config(folder / "config.cfg")):
        return None
    nlp: Any = spacy.load(folder, exclude=["senter"])
    tokenizer, ruler = nlp.tokenizer, nlp.get_pipe("attribute_ruler").patterns
    finders = tokenizer.prefix_search, tokenizer.suffix_search, tokenizer.infix_finditer, tokenizer.url_match
    if not all(finders) or tokenizer.token_match or not tokenizer.faster_heuristics or not all(map(_is_plain, ruler)):
        return None
    specials = {
        text: [(part[IDS["ORTH"]], part.get(IDS["NORM"], "")) for part in parts]
        for text, parts in tokenizer.rules.items()
    }
    norms = {nlp.vocab.strings[word]: norm for word, norm in BASE_NORMS.items()}
    norms.update(nlp.vocab.lookups.get_table("lexeme_norm", {}).items())
    norms.update((word.orth, word.norm_) for word in nlp.vocab)  # spaCy made these before it read the table
    moves = [nlp.get_pipe(name).moves for name in ("parser", "ner")]
    return {
        "tokenizer": [[finder.__self__.pattern for finder in finders], specials],
        "lexicon": [dict(IDS), list(norms.items()), sorted(nlp.Defaults.stop_words)],
        "network": [nlp.get_pipe("tagger").labels, *(list(map(m.get_class_name, range(m.n_moves))) for m in moves)],
        "lemmas": [ruler, *_lemma_rules(nlp, ruler)],
    }


def _lemma_rules(nlp: Any, ruler: list[Any]) -> tuple[dict[str, Any], list[tuple[str, str]]]:
    lemmatizer, token = nlp.get_pipe("lemmatizer"), nlp.make_doc("word")[0]
    lookups = [lemmatizer.lookups.get_table(name, {}) for name in ("lemma_index", "lemma_exc", "lemma_rules")]
    tables, base_forms = {}, []
    for pos in {rule["attrs"].get("POS", "") for rule in ruler}:
        known, exceptions, endings = (table.get(pos.lower()) for table in lookups)
        if known or exceptions or endings:
            tables[pos] = known or [], exceptions or {}, endings or []
            for morphology in {"", *(rule["attrs"].get("MORPH", "") for rule in ruler)}:
                token.pos_ = pos
                token.set_morph(morphology)
                if lemmatizer.is_base_form(token):
                    base_forms.append((pos, morphology))
    return tables, base_forms


def _is_known(config: Mapping[str, Any]) -> bool:
    """Whether a model's configuration is one that `Network` can run."""
    nlp, components = config["nlp"], config["components"]
    if [name for name in nlp["pipeline"] if name != "senter" and name not in nlp["disabled"]] != list(_COMPONENTS):
        return False
    if not _holds(nlp, _LANGUAGE) or not _holds(components, _COMPONENTS):
        return False
    encoders = components["tok2vec"]["model"], components["ner"]["model"]["tok2vec"]
    return all(name in FEATURES for encoder in encoders for name in encoder["embed"]["attrs"])


def _holds(found: Any, wanted: Any) -> bool:
    if not isinstance(wanted, dict):
        return bool(found == wanted)
    return isinstance(found, dict) and all(_holds(found.get(key), value) for key, value in wanted.items())


def _is_plain(rule: Mapping[str, Any]) -> bool:
    """Whether a rule of the attribute ruler is of the kinds that `Lemmas` knows. The default model's are."""
    return all(
        key in KEYS and (not isinstance(value, dict) or set(value) <= OPERATORS)
        for pattern in rule["patterns"]
        for token in pattern
        for key, value in token.items()
    )
