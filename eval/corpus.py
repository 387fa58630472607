"""Corpora of topics with reference summaries, in NIST's layout or as JSON Lines, and folders of summaries."""

import datetime
import html
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from themeflow.errors import ThemeflowError, UnusableFileError
from themeflow.etl.readers import find_files, read_text
from themeflow.etl.readers.reader import Content
from themeflow.types import Article

_NIST_NAME = re.compile(r"([A-Z]\d+)[A-Z]?(-[A-C])?(?=\.|$)")
_QUESTION = re.compile(r"<num>(.*?)</num>.*?<title>(.*?)</title>.*?<narr>(.*?)</narr>", re.DOTALL)


@dataclass(frozen=True)
class Topic:
    """`documents` is a folder or the articles themselves. `query` is the question that the references answer.

    `known` names the topics that the references take as read: NIST's sets A and B, for its set C.
    """

    name: str
    references: tuple[str, ...]
    documents: Path | tuple[Article, ...] = ()
    query: str | None = None
    known: tuple[str, ...] = ()


@dataclass(frozen=True)
class Corpus:
    path: Path
    topics: tuple[Topic, ...]

    @property
    def name(self) -> str:
        return self.path.name

    def keeping(self, *, query: bool, known: bool) -> "Corpus":
        """The corpus with or without its questions and its earlier sets."""
        topics = (replace(t, query=t.query if query else None, known=t.known if known else ()) for t in self.topics)
        return Corpus(self.path, tuple(topics))


def read_corpus(path: Path) -> Corpus:
    """Read a corpus. Every topic has at least one reference."""
    if not path.exists():
        raise ThemeflowError(f"No such corpus: {path}")
    topics = tuple(_nist_topics(path) if path.is_dir() else _json_topics(path.resolve()))
    if not topics:
        raise ThemeflowError(f"{path} is not a corpus: give a folder with docs/ and models/, or a JSON Lines file.")
    for topic in topics:
        if not topic.references or not all(reference.strip() for reference in topic.references):
            raise ThemeflowError(f"A reference summary for the topic {topic.name} is missing or empty in {path}.")
    return Corpus(path.resolve(), topics)


def read_system(corpus: Corpus, folder: Path) -> dict[str, str]:
    """One system's summaries, from a folder of `<topic>.txt` files."""
    if not folder.is_dir():
        raise ThemeflowError(f"No such folder of summaries: {folder}")
    return _match(corpus, folder.resolve().name, (file for file in folder.iterdir() if file.suffix.lower() == ".txt"))


def read_peers(corpus: Corpus) -> dict[str, dict[str, str]]:
    """The published systems in a corpus's `peers` folder. The last part of a file's name is its system."""
    if not (corpus.path / "peers").is_dir():
        raise ThemeflowError(f"{corpus.path} has no peers folder.")
    files = defaultdict(list)
    for file in find_files(corpus.path / "peers"):
        files[file.suffix[1:]].append(file)
    # NIST puts its assessors among the peers, under letters. Each of them wrote for only a few topics.
    return {
        name: _match(corpus, name, found) for name, found in sorted(files.items()) if not re.fullmatch("[A-Z]", name)
    }


def _owner(file: Path, names: Mapping[str, str]) -> str | None:
    """The topic that a file is named after: `storm.2.txt` for storm, or NIST's `D30001.M.100.T.A` for d30001t."""
    parts = file.name.split(".")
    for stem in (".".join(parts[:end]) for end in range(len(parts), 0, -1)):
        if owner := names.get(stem) or names.get(stem.upper()):
            return owner
    return names.get(_nist_key(file.name))


def _nist_key(name: str) -> str:
    match = _NIST_NAME.match(name.upper())
    return match[1] + (match[2] or "") if match else name.upper()


def _aliases(names: Iterable[str]) -> dict[str, str]:
    """Each topic by its name, and by any looser form of it that no other topic shares."""
    claims = defaultdict(set)
    exact = {name: name for name in names}
    for name in exact:
        claims[name.upper()].add(name)
        claims[_nist_key(name)].add(name)
    return {alias: found.pop() for alias, found in claims.items() if len(found) == 1} | exact


def _match(corpus: Corpus, system: str, files: Iterable[Path]) -> dict[str, str]:
    names = _aliases(topic.name for topic in corpus.topics)
    found: dict[str, Path] = {}
    for file in sorted(file for file in files if not file.name.startswith(".")):
        owner = _owner(file, names)
        if owner is None:
            raise ThemeflowError(f"{system}: {corpus.name} has no reference for the topic of {file.name}.")
        if owner in found:
            raise ThemeflowError(f"{system}: both {found[owner].name} and {file.name} are for the topic {owner}.")
        found[owner] = file
    if missing := [topic.name for topic in corpus.topics if topic.name not in found]:
        more = f" and {len(missing) - 5} more" if len(missing) > 5 else ""
        raise ThemeflowError(f"{system}: no summary for the topic {', '.join(missing[:5])}{more}.")
    return {topic.name: _text(found[topic.name]) for topic in corpus.topics}


def _text(file: Path) -> str:
    """ROUGE counts ASCII alone, so a stray byte, such as some of NIST's references have, changes no score."""
    try:
        return Content(str(file), file.read_bytes()).decoded()[0]
    except UnusableFileError as error:
        raise ThemeflowError(f"{file}: {error}") from error


def _nist_topics(folder: Path) -> Iterable[Topic]:
    documents = {path.name: path.resolve() for path in sorted(folder.glob("docs/[!.]*/"))}
    names = _aliases(documents)
    references: dict[str, list[str]] = {name: [] for name in documents}
    for file in find_files(folder / "models") if (folder / "models").is_dir() else ():
        references.setdefault(_owner(file, names) or _nist_key(file.name.split(".")[0]), []).append(_text(file))
    questions = _QUESTION.findall(_text(folder / "topics.sgml")) if (folder / "topics.sgml").is_file() else []
    queries = {
        _nist_key(n.strip()): html.unescape(" ".join(f"{title.strip()}. {text}".split()))
        for n, title, text in questions
    }
    sets = {name: _nist_key(name).partition("-") for name in documents if _NIST_NAME.match(name.upper())}
    for name, texts in references.items():
        story, _, own = _nist_key(name).partition("-")
        known = tuple(other for other, (of, _, letter) in sets.items() if name in sets and of == story and letter < own)
        yield Topic(name, tuple(texts), documents.get(name, ()), queries.get(story), known)


def _json_topics(path: Path) -> Iterable[Topic]:
    seen = set()
    for number, line in enumerate(_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            topic = _json_topic(json.loads(line), str(path), number)
        except (ValueError, TypeError, RecursionError, UnusableFileError) as error:
            raise ThemeflowError(f"{path}, line {number}: {error}") from error
        if topic.name in seen:
            raise ThemeflowError(f"{path}, line {number}: the topic {topic.name} is there twice.")
        seen.add(topic.name)
        yield topic


def _field(record: object, *names: str) -> Any:
    if not isinstance(record, dict):
        raise TypeError("expected a JSON object")
    fields = {key.lower(): value for key, value in record.items()}
    return next((fields[name] for name in names if fields.get(name) is not None), None)


def _listed(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def _json_topic(record: object, source: str, line: int) -> Topic:
    name = _field(record, "id", "topic", "name")
    references = _listed(_field(record, "references", "reference", "summaries", "summary"))
    query = _field(record, "query", "question")
    if not all(isinstance(text, str) for text in [*references, query or ""]):
        raise TypeError("references and queries must be strings")
    articles = []
    for document in _listed(_field(record, "documents", "docs", "articles")):
        fields = {"text": document} if isinstance(document, str) else document
        if not isinstance(text := _field(fields, "text"), str):
            raise TypeError("a document must be a string, or an object with a text")
        date = _field(fields, "date")
        for article in read_text(text, source):
            day = datetime.datetime.fromisoformat(date).date() if date else article.date
            articles.append(
                replace(article, row=line, date=day, title=str(_field(fields, "title") or "") or article.title)
            )
    return Topic(str(line if name is None else name), tuple(references), tuple(articles), query)
