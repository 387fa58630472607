"""The roles stage: PropBank-style predicate-argument structures, read off dependency trees.

They stand in for the papers' PropBank parser and OLLIE tuples, and cover passives, control, relative clauses,
coordination and copulas. Nouns are not predicates, verb senses are not told apart, and ARG2 also covers PropBank's ARG3
and ARG4.
"""

from themeflow.etl.annotate.roles.structures import Structure, structures
from themeflow.etl.stage import Frames, Inputs
from themeflow.sql import table_frame

__all__ = ["Structure", "roles", "structures"]


def roles(inputs: Inputs) -> Frames:
    """Fill `predicates` and `arguments`."""
    predicates, arguments = [], []
    for document in inputs.documents:
        for sentence in document.sentences:
            for found in structures(sentence):
                key = (document.id, sentence.id, f"{sentence.id}-{found.verb.i}")
                parent = f"{sentence.id}-{found.parent.i}" if found.parent else None
                predicates.append((*key, found.verb.i, found.lemma, found.passive, found.negated, found.modal, parent))
                for role, head, preposition, start, end in found.arguments:
                    text = sentence.span_text(start, end)
                    arguments.append((*key, role, head.i, head.lemma, preposition, start, end, text))
    return {"predicates": table_frame("predicates", predicates), "arguments": table_frame("arguments", arguments)}
