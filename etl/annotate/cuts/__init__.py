"""What a sentence may lose, and what it must lose or reword outside its article.

`optional` gives the cuts that the stage stores and that CM1 and CM2 choose among: `phrases`, `clauses` and
`attributions` propose them, and `guards` and `boundaries` refuse them. `central` marks those that take the main news.
`required` and `dates` give the changes that must be made, and `certainty` says which dates may be printed. `deletion`
turns lost words into edits, and `splices` makes those edits independent of one another.
"""
