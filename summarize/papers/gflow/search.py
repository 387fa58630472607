"""Stochastic hill climbing with restarts over ordered summaries (section 4.4). Arrays in, row numbers out."""

import numpy as np

from themeflow.graph.discourse.weights import Tradeoffs
from themeflow.summarize.papers.gflow.objective import Objective
from themeflow.summarize.papers.gflow.problem import Floats, Problem

RESTARTS = 40
_SEED = 2013
_MOST_MOVES_SCORED = 30_000_000  # long summaries get fewer restarts and steps
_LEAST_GAIN = 1e-9


def search(problem: Problem, tradeoffs: Tradeoffs, restarts: int = RESTARTS, with_salience: bool = True) -> list[int]:
    """The best summary found, in reading order. It is empty only when there is no candidate."""
    if not len(problem.cost):
        return []
    climber = _Climber(problem, Objective(problem, tradeoffs, with_salience))
    found: list[list[int]] = []
    while len(found) < restarts and climber.moves_scored < _MOST_MOVES_SCORED:
        found.append(climber.climb(climber.start(len(found))))
    return max(found, key=lambda summary: round(climber.objective(summary), 9))


class _Climber:
    def __init__(self, problem: Problem, objective: Objective) -> None:
        self.problem = problem
        self.objective = objective
        self.moves_scored = 0
        self._random = np.random.default_rng(_SEED)
        self._clashes = problem.redundant | np.eye(objective.end, dtype=bool)
        self._out_of = objective.link[:, :-1]
        self._into = np.ascontiguousarray(objective.link.T[:, :-1])
        self._openings = np.lexsort((-problem.salience, problem.needs > 0))

    def start(self, restart: int) -> list[int]:
        """Open with the most salient sentence that needs no context, then draw sentences until none fits.

        Every other restart opens with a runner-up, since a long first sentence is hard to climb away from.
        """
        rank = 0 if restart % 2 == 0 else (restart // 2 + 1) % len(self._openings)
        summary = [int(self._openings[rank])]
        cost = self.problem.cost
        room = self.problem.limit - cost[summary[0]]
        free = ~self._clashes[summary[0]]
        worth = self.objective.worth - self.objective.overlap[summary[0]]
        while len(rows := np.flatnonzero(free & (cost <= room))):
            rate = (worth[rows] + self._out_of[summary[-1], rows]) / cost[rows]
            summary.append(int(rows[self._draw(rate - rate.min() + _LEAST_GAIN, sharpness=8)]))
            room -= cost[summary[-1]]
            worth -= self.objective.overlap[summary[-1]]
            free &= ~self._clashes[summary[-1]]
        return summary

    def climb(self, summary: list[int]) -> list[int]:
        """Take improving moves, the better ones more often, until none is left."""
        while self.moves_scored < _MOST_MOVES_SCORED:
            gains = self._gains(summary)
            flat = np.concatenate([gain.ravel() for gain in gains])
            self.moves_scored += len(flat)
            if not len(improving := np.flatnonzero(flat > _LEAST_GAIN)):
                break
            move = int(improving[self._draw(flat[improving], sharpness=3)])
            add, replace, remove, _ = (gain.size for gain in gains)
            if move < add:
                summary.insert(*divmod(move, self.objective.end))
            elif move < add + replace:
                place, row = divmod(move - add, self.objective.end)
                summary[place] = row
            elif move < add + replace + remove:
                del summary[move - add - replace]
            else:
                i, j = divmod(move - add - replace - remove, len(summary))
                summary[i], summary[j] = summary[j], summary[i]
        return summary

    def _draw(self, weights: Floats, sharpness: int) -> int:
        totals = np.cumsum((weights / weights.max()) ** sharpness)
        return int(totals.searchsorted(self._random.random() * totals[-1]))

    def _gains(self, summary: list[int]) -> tuple[Floats, Floats, Floats, Floats]:
        """What F gains by each way to add, replace, remove or swap. A move that breaks a constraint gains 0."""
        link, cost = self.objective.link, self.problem.cost
        path = np.array([self.objective.end, *summary, self.objective.end])
        chosen = path[1:-1]
        overlap = self.objective.overlap[chosen]
        worth = self.objective.worth - overlap.sum(axis=0)
        joints = link[path[:-1], path[1:]]
        around = joints[:-1] + joints[1:]
        held = worth[chosen] + around
        spent, clashes = cost[chosen], self._clashes[chosen]
        room, blockers = self.problem.limit - spent.sum(), clashes.sum(axis=0)
        after, before = self._out_of[path[:-1]] + worth, self._into[path[1:]]

        add = (after + before - joints[:, None]) * ((blockers == 0) & (cost <= room))
        replace = after[:-1] + before[1:] + overlap - held[:, None]
        replace *= (blockers == clashes) & (cost <= room + spent[:, None])
        remove = (link[path[:-2], path[2:]] - held) * (len(summary) > 1)

        moved = link[path[:-2, None], chosen] + link[chosen, path[2:, None]] - around[:, None]
        swap = moved + moved.T
        # Neighbours share a joint, which the sum above counts wrongly.
        i = np.arange(len(summary) - 1)
        a, b = chosen[:-1], chosen[1:]
        swap[i, i + 1] = swap[i + 1, i] = swap[i, i + 1] + link[b, a] + link[a, b] - link[a, a] - link[b, b]
        return add, replace, remove, swap
