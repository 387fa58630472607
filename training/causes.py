"""Learn which event of a sentence explains which, from the links of the Event StoryLine Corpus.

Its sentences are leads, where nearly any two events are related. `cause_labels.csv` adds ordinary news: model-labelled
pairs of words in TAC 2009, by position, drawn from those that the corpus alone makes likely.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import polars as pl
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from themeflow.graph.themes.causes.links import Link, features, possible_links
from training.corpora import analysed
from training.ecb import TRAINING_TOPICS, Position, Story, stories
from training.recipes import Content

Example = tuple[list[str], bool, float]
_LABELS_FILE = Path(__file__).with_name("cause_labels.csv")
_FREEDOM, _SMALLEST_WEIGHT = 0.3, 0.02


def build(data: Path, corpora: Sequence[str]) -> list[Content]:
    annotated = stories(data / corpora[0], TRAINING_TOPICS, ("event_words",))
    examples = [example for story in annotated if story.causes for example in gold_examples(story)]
    weights = fit([*examples, *labelled_examples(data / corpora[1])])
    return [pl.DataFrame({"feature": list(weights), "weight": list(weights.values())})]


def gold_links(story: Story) -> set[tuple[Position, Position]]:
    """Each cause with its effect."""
    heads = story.heads()
    return {(cause, effect) for a, b in story.causes if (cause := heads[a]) and (effect := heads[b])}


def gold_examples(story: Story) -> Iterator[Example]:
    """Pairs of the product's own event words, so that its false mentions are among the negatives."""
    gold, events = gold_links(story), defaultdict(list)
    for place in story.inputs["event_words"].select("sentence_id", "token").iter_rows():
        if place in story.annotated:
            events[place[0]].append(place[1])
    links: list[tuple[str, Link]] = [
        (sentence.id, link)
        for document in story.inputs.documents
        for sentence in document.sentences
        for link in possible_links([sentence.tokens[i] for i in events[sentence.id]])
    ]
    # A story repeats its own few pairs, which would otherwise be learned by heart.
    uses = Counter((link.cause.lemma, link.effect.lemma) for _, link in links)
    for id, link in links:
        causal = ((id, link.cause.i), (id, link.effect.i)) in gold
        yield features(link), causal, uses[link.cause.lemma, link.effect.lemma] ** -0.5


def labelled_examples(corpus: Path) -> Iterator[Example]:
    for (topic,), rows in pl.read_csv(_LABELS_FILE, glob=False).group_by("topic", maintain_order=True):
        documents = analysed(topic, corpus / "docs" / topic, ("parse",)).documents
        tokens = {sentence.id: sentence.tokens for document in documents for sentence in document.sentences}
        for _, id, cause, effect, causal in rows.iter_rows():
            for link in possible_links([word for word in tokens.get(id, ()) if word.start in (cause, effect)]):
                if link.cause.start == cause:
                    yield features(link), bool(causal), 1.0


def fit(examples: Iterable[Example]) -> dict[str, float]:
    rows, labels, weights = zip(*examples, strict=True)
    names = DictVectorizer()
    model = LogisticRegression(C=_FREEDOM, fit_intercept=False, max_iter=1000, tol=1e-6)
    model.fit(names.fit_transform(map(Counter, rows)), labels, list(weights))
    learned = zip(names.feature_names_, model.coef_[0].round(2).tolist(), strict=True)
    return {name: weight for name, weight in learned if abs(weight) >= _SMALLEST_WEIGHT}
