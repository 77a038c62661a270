"""Project on fixed effects exactly, without building their indicator columns.

The effect with most levels is removed by group means. The others are solved from the Schur
complement of the normal equations, which has one row per level of theirs.
"""

from collections.abc import Sequence
from functools import reduce
from operator import add

import numpy as np
from scipy import linalg, sparse

from aula.artigo.arrays import Codes, Floats, count_levels, sum_by_group

MAX_DENSE_CELLS_PER_ROW = 4
RANK_TOLERANCE = 1e-10


class Absorber:
    """The weighted least squares projection on the indicators of `effects`."""

    def __init__(self, effects: Sequence[Codes], weights: Floats) -> None:
        self.effects = sorted(effects, key=count_levels, reverse=True)
        self.weights = weights
        self.totals = [sum_by_group(codes, weights) for codes in self.effects]
        self.rank = len(self.totals[0]) if effects else 0
        if len(effects) > 1:
            self._factorize_secondary()

    def project(self, values: Floats) -> Floats:
        """Return the fitted values of the vector `values`."""
        if not self.effects:
            return np.zeros_like(values)
        weighted = values * self.weights
        primary, *secondary = self.effects
        means = sum_by_group(primary, weighted) / self.totals[0]
        if not secondary:
            return means[primary]
        sums = np.concatenate([sum_by_group(codes, weighted) for codes in secondary])
        sums -= self._cross_weights.T @ means
        levels = np.zeros(len(sums))
        if len(self._pivots):
            solution = linalg.cho_solve(self._cholesky, (sums * self._scale)[self._pivots], False)
            levels[self._pivots] = solution * self._scale[self._pivots]
        fitted = (means - self._cross_weights @ levels / self.totals[0])[primary]
        for codes, start in zip(secondary, self._starts, strict=False):
            fitted += levels[start:][codes]
        return fitted

    def residualize(self, matrix: Floats) -> Floats:
        """Return the residuals of each column of `matrix`, times the root of the weights."""
        residuals = np.array(matrix, order="F")
        for column in residuals.T if self.effects else ():
            column -= self.project(column)
        residuals *= np.sqrt(self.weights)[:, None]
        return residuals

    def _factorize_secondary(self) -> None:
        primary, *secondary = self.effects
        self._starts = np.cumsum([0, *map(len, self.totals[1:])])
        level_count = int(self._starts[-1])
        stacked = [codes + start for codes, start in zip(secondary, self._starts, strict=False)]

        def tabulate(rows: list[Codes], row_count: int) -> Floats | sparse.csr_array:
            pairs = [(first, second) for first in rows for second in stacked]
            shape = (row_count, level_count)
            return reduce(add, (_sum_by_cell(*pair, self.weights, shape) for pair in pairs))

        self._cross_weights = tabulate([primary], len(self.totals[0]))
        explained = self._cross_weights.T @ (self._cross_weights * (1 / self.totals[0])[:, None])
        schur = _densify(tabulate(stacked, level_count)) - _densify(explained)
        self._scale = np.concatenate(self.totals[1:]) ** -0.5
        schur *= np.outer(self._scale, self._scale)
        # LAPACK accepts the first pivot whatever the tolerance, so nested effects need this test.
        self._pivots = np.empty(0, np.intp)
        if schur.diagonal().max() > RANK_TOLERANCE:
            factor, pivots, rank, _info = linalg.lapack.dpstrf(schur, tol=RANK_TOLERANCE)
            self._cholesky, self._pivots = (factor[:rank, :rank], False), pivots[:rank] - 1
        self.rank += len(self._pivots)


def _sum_by_cell(
    rows: Codes, columns: Codes, weights: Floats, shape: tuple[int, int]
) -> Floats | sparse.csr_array:
    if shape[0] * shape[1] > MAX_DENSE_CELLS_PER_ROW * len(rows):
        return sparse.csr_array((weights, (rows, columns)), shape)
    cells = (rows * shape[1] + columns).astype(np.intp, copy=False)
    return sum_by_group(cells, weights, shape[0] * shape[1]).reshape(shape)


def _densify(matrix: Floats | sparse.sparray) -> Floats:
    return matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
