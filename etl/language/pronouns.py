"""Pronouns, and the determiners that point as they do."""

from themeflow.etl.language.word_lists import word_set

MALE, FEMALE = "male", "female"
# Each personal pronoun, with the subject form of its paradigm.
PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "they them their theirs themselves",
        "i me my mine myself",
        "we us our ours ourselves",
        "you your yours yourself yourselves",
    )
    for form in forms.split()
}
PRONOUN_GENDERS = {"he": MALE, "she": FEMALE}
DEMONSTRATIVES = word_set("this that these those")
# Determiners that pick out something just mentioned: "this plan", "such plans".
POINTING = DEMONSTRATIVES | {"such"}
DEFINITE = DEMONSTRATIVES | {"the"}


def forms_of(*subjects: str) -> frozenset[str]:
    """All the forms of these pronouns: "he" gives him, his and himself too."""
    return frozenset(form for form, subject in PRONOUNS.items() if subject in subjects)
