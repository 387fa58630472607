"""Rules list their words as running text, which is shorter to write and to read than a set."""


def word_set(listing: str) -> frozenset[str]:
    """Words parted by spaces; an underscore joins a verb to its particle, but stays in a label: WORK_OF_ART."""
    return frozenset(word.replace("_", " ") if word.islower() else word for word in listing.split())


def by_word(**kinds: str) -> dict[str, str]:
    """The kind of each word, from the words of each kind."""
    return {word: kind for kind, words in kinds.items() for word in words.split()}
