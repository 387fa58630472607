"""ECB+ (Cybulska and Vossen 2014): stories whose event mentions people marked and clustered across articles."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from themeflow.etl.stage import Inputs
from training.corpora import analysed

TRAINING_TOPICS, TEST_TOPICS = range(1, 26), range(26, 36)
Position = tuple[str, int]


@dataclass(frozen=True)
class Story:
    """A word's position is its sentence's id and its token. `annotated` are the words that people looked at, and
    `mentions` the cluster and words of each mention; it has no words if the parser was not given its sentence.
    `causes` has the cause and the effect of each link of the Event StoryLine Corpus, as indexes of `mentions`."""

    topic: int
    inputs: Inputs
    annotated: frozenset[Position]
    mentions: list[tuple[str, list[Position]]]
    causes: list[tuple[int, int]]

    def heads(self) -> list[Position | None]:
        """The word of each mention that stands highest in its sentence's tree."""
        tokens = {sentence.id: sentence.tokens for each in self.inputs.documents for sentence in each.sentences}
        return [
            min(places, key=lambda place: len(list(tokens[place[0]][place[1]].ancestors())), default=None)
            for _, places in self.mentions
        ]


def stories(corpus: Path, topics: Iterable[int], stages: Sequence[str], marked: str = "events") -> Iterator[Story]:
    """Each topic has two stories, about two events of one kind. `marked` is "events" or "entities"."""
    for topic in topics:
        for path in sorted(corpus.glob(f"{topic}ecb*.jsonl")):
            articles = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
            with TemporaryDirectory() as folder:
                for article in articles:
                    # Under a dummy title, so that the annotated headlines stay in the text.
                    text = "\n\n".join(["Report", *(sentence["text"] for sentence in article["sentences"])])
                    Path(folder, f"{article['id']}.txt").write_text(text + "\n", "utf-8")
                inputs = analysed(path.stem, Path(folder), stages)
            yield _aligned(topic, inputs, articles, marked)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _aligned(topic: int, inputs: Inputs, articles: list[dict[str, Any]], marked: str) -> Story:
    """The product splits and cleans text in its own way, so the two are matched by their letters and digits."""
    parsed = []
    for document in inputs.documents:
        words = [((s.id, word.i), _letters(word.text)) for s in document.sentences for word in s.tokens]
        parsed.append(("".join(text for _, text in words), [place for place, text in words for _ in text]))
    annotated, causes = set(), []
    mentions: list[tuple[str, list[Position]]] = []
    for article in articles:
        wanted = [_letters(sentence["text"]) for sentence in article["sentences"]]
        sizes = [(sum(len(each) for each in wanted if each in text), -len(text)) for text, _ in parsed]
        text, places = parsed[sizes.index(max(sizes))]
        cursor = 0
        indexes: dict[tuple[int, int], int] = {}
        for number, sentence in enumerate(article["sentences"]):
            at = text.find(wanted[number], cursor)
            cursor = at + len(wanted[number]) if at >= 0 else cursor
            own = places[at:cursor] if at >= 0 else []
            events = [event for event in article[marked] if event["sentence"] == number]
            if sentence["annotated"] and events:
                annotated.update(own)
            before = list(accumulate(map(str.isalnum, sentence["text"]), initial=0))
            indexes |= {(number, e["start"]): index for index, e in enumerate(events, len(mentions))}
            mentions += [(e["cluster"], sorted(set(own[before[e["start"]] : before[e["end"]]]))) for e in events]
        for link in article.get("causes", ()):
            cause, effect = ((link[end]["sentence"], link[end]["start"]) for end in ("cause", "effect"))
            if cause in indexes and effect in indexes:
                causes.append((indexes[cause], indexes[effect]))
    return Story(topic, inputs, frozenset(annotated), mentions, causes)
