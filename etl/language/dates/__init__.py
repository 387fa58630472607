"""Time expressions: finding them, and resolving them to dates.

These rules stand in for SUTime. A wrong date is worse than none, so a doubtful expression keeps its span and has no
value. Clock times, durations, seasons and most holidays are not covered.
"""
