"""Rules list their words as running text, which is shorter to write and to read than a set."""


def word_set(listing: str) -> frozenset[str]:
    return frozenset(listing.split())
