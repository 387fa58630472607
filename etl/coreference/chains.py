"""Mentions, and the chains that the sieve merges them into."""

from collections import Counter
from dataclasses import dataclass, field

from themeflow.etl.language.names import Key, fullness
from themeflow.etl.language.syntax import Sentence, Token

NAME, DESCRIPTION, PRONOUN = "name", "description", "pronoun"


@dataclass(slots=True, eq=False)
class Mention:
    """`person` is firm evidence of one, such as a title; `type` is only the recognizer's or WordNet's guess."""

    sentence: Sentence
    head: Token
    start: int
    end: int
    kind: str
    type: str | None = None
    plural: bool = False
    gender: str | None = None
    person: bool = False
    definite: bool = False
    name: str = ""
    key: Key = ()
    titles: tuple[str, ...] = ()
    order: int = 0
    antecedent: "Mention | None" = field(default=None, repr=False)
    chain: "Chain" = field(init=False, repr=False)

    @property
    def id(self) -> str:
        return f"{self.sentence.id}-{self.head.i}"


@dataclass(slots=True, eq=False)
class Chain:
    """Mentions of one thing, and what they show of it together."""

    mentions: list[Mention]
    type: str | None
    gender: str | None
    named: bool

    def fullest_name(self) -> str | None:
        if not self.named:
            return None
        if len(self.mentions) == 1:
            return self.mentions[0].name
        names = [mention for mention in self.mentions if mention.kind == NAME]
        return max(names, key=lambda mention: (fullness(mention.name), -mention.order)).name

    def agrees(self, gender: str | None) -> bool:
        return gender is None or self.gender in (None, gender)

    def settle_type(self) -> None:
        """Let the names vote. The recognizer does better on longer ones, so those count for more."""
        votes: Counter[str] = Counter()
        for mention in self.mentions:
            if mention.person:
                self.type = "PERSON"
                return
            if mention.type and mention.kind == NAME:
                votes[mention.type] += len(mention.key) ** 2
        if votes:
            self.type = max(sorted(votes), key=votes.__getitem__)


def start_chain(mention: Mention) -> None:
    mention.chain = Chain([mention], mention.type, mention.gender, mention.kind == NAME)


def link(mention: Mention, antecedent: Mention) -> None:
    """Merge two mentions' chains, and let the later one point to the earlier."""
    if antecedent.order > mention.order:
        mention, antecedent = antecedent, mention
    if mention.chain is antecedent.chain:
        return
    mention.antecedent = mention.antecedent or antecedent
    kept, merged = antecedent.chain, mention.chain
    kind = (merged.type or kept.type) if merged.named and not kept.named else (kept.type or merged.type)
    gender, named = kept.gender or merged.gender, kept.named or merged.named
    if len(merged.mentions) > len(kept.mentions):
        kept, merged = merged, kept
    kept.type, kept.gender, kept.named = kind, gender, named
    kept.mentions.extend(merged.mentions)
    for member in merged.mentions:
        member.chain = kept
