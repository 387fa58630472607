"""The one judgement of whether two sentences state the same fact: `judge.py`, on the claims of `reading.py`."""
