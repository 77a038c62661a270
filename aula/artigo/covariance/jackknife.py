"""HC3 and the cluster jackknife (CR3), with effective degrees of freedom.

With H the hat matrix, removing cluster g changes an estimate by a_g' (I - H_gg)^-1 e_g, so
nothing is fitted again. Without clusters, each row is one.

The degrees of freedom make the interval exact in the worse of two working models: normal errors of
equal variance on the response's scale, independent or correlated within clusters. They never
exceed the number of clusters minus one.
"""

from dataclasses import dataclass

import numpy as np
from scipy import linalg, sparse

from aula.artigo.arrays import (
    Codes,
    Floats,
    combine_codes,
    count_levels,
    is_constant_within,
    sum_by_group,
)
from aula.artigo.covariance.base import Method, Uncertainty
from aula.artigo.covariance.t_ratio import find_effective_degrees
from aula.artigo.estimators import Fit
from aula.artigo.fixed_effects import Absorber

SINGULAR_TOLERANCE = 1e-7
# An effect that crosses the clusters enters H as indicator columns if they have at most the first
# number of cells, or at most the second and some cluster holds more than MIN_SHARE of a level.
SMALL_CELL_COUNT, MAX_CELL_COUNT, MIN_SHARE = 1_000_000, 15_000_000, 0.01
MAX_INDICATOR_COUNT = 600
CORRELATIONS = (0.0, 0.5)  # between two errors of one cluster, in the working models
EXACT_SCORE_COUNT = 40
# Past these two, Satterthwaite's approximation gives the same interval at a fraction of the cost.
MANY_CLUSTERS, MANY_DEGREES_OF_FREEDOM = 2000, 200


@dataclass(frozen=True)
class _Batch:
    """The clusters of one size, stacked for numpy's batched linear algebra."""

    rows: Codes
    blocks: Floats | None  # the rows of the basis, if `inverses` is in its column space
    inverses: Floats
    singular: Codes  # the clusters without which some coefficient is not identified


class Jackknife:
    def __init__(self, fit: Fit, clusters: Codes | None) -> None:
        self.method = Method.HC3 if clusters is None else Method.CLUSTER_JACKKNIFE
        self.clusters = np.arange(len(fit.residuals)) if clusters is None else clusters
        self.deviations = np.sqrt(fit.working_variance)
        self.basis, self.row_factors = _extend_basis(fit, self.clusters)
        self.order, sizes = np.argsort(self.clusters, kind="stable"), np.bincount(self.clusters)
        self.bounds = np.concatenate([[0], np.cumsum(sizes)])
        self.correlations = CORRELATIONS[:1] if clusters is None else CORRELATIONS
        self.independent_gram = _compute_gram(self.basis * self.deviations[:, None])
        self.shared_gram = _compute_gram(self._sum_basis(self.deviations))
        self.batches = [
            self._build_batch(self.order[self.bounds[:-1][sizes == size, None] + np.arange(size)])
            for size in np.unique(sizes)
        ]

    def compute_uncertainty(self, influence: Floats, residuals: Floats) -> Uncertainty:
        adjusted, unobserved = np.empty_like(influence), 0.0
        for batch in self.batches:
            values = influence[batch.rows][..., None]
            if batch.blocks is None:
                solution = batch.inverses @ values
            else:
                solution = values + batch.blocks @ (batch.inverses @ (batch.blocks.mT @ values))
            adjusted[batch.rows] = solution[..., 0]
            if len(batch.singular):
                blocks, solved = self.basis[batch.rows[batch.singular]], solution[batch.singular]
                remainder = values[batch.singular] - solved + blocks @ (blocks.mT @ solved)
                unobserved += float((remainder**2).sum())
        return Uncertainty(
            sum_by_group(self.clusters, adjusted * self.row_factors * residuals),
            min(self._compute_degrees(influence, adjusted, rho) for rho in self.correlations),
            unobserved / max(float(influence @ influence), np.finfo(float).tiny),
        )

    def _build_batch(self, rows: Codes) -> _Batch:
        """Invert I - H_gg, or its counterpart in Woodbury's identity if that is smaller."""
        blocks = self.basis[rows]
        is_tall = blocks.shape[1] > blocks.shape[2]
        grams = blocks.mT @ blocks if is_tall else blocks @ blocks.mT
        complements = np.eye(grams.shape[1]) - grams
        # The trace bounds the eigenvalues, so only these few clusters can be singular.
        is_suspect = np.trace(grams, axis1=1, axis2=2) > 0.9
        inverses = np.empty_like(grams)
        inverses[~is_suspect] = np.linalg.inv(complements[~is_suspect])
        eigenvalues, vectors = np.linalg.eigh(complements[is_suspect])
        is_null = eigenvalues < SINGULAR_TOLERANCE
        scaled = vectors / np.where(is_null, np.inf, eigenvalues)[:, None, :]
        inverses[is_suspect] = scaled @ vectors.mT
        singular = np.flatnonzero(is_suspect)[is_null.any(axis=1)]
        return _Batch(rows, blocks if is_tall else None, inverses, singular)

    def _compute_degrees(self, influence: Floats, adjusted: Floats, correlation: float) -> float:
        """The scores have covariance diag(d) + left right' + right left', which is never formed."""
        varied = self._apply_working_covariance(adjusted, correlation)
        diagonal = sum_by_group(self.clusters, adjusted * varied)
        max_degrees = max(len(diagonal) - 1, 1)
        if not diagonal.any():
            return max_degrees
        satterthwaite = diagonal.sum() ** 2 / (diagonal @ diagonal)
        if max_degrees > MANY_CLUSTERS and satterthwaite > MANY_DEGREES_OF_FREEDOM:
            return float(min(satterthwaite, max_degrees))
        left = self._sum_basis(adjusted)
        gram = (1 - correlation) * self.independent_gram + correlation * self.shared_gram
        right = left @ gram / 2 - self._sum_basis(varied)
        variances = diagonal + 2 * np.einsum("ij,ij->i", left, right)
        largest, others = np.split(np.argsort(-variances), [EXACT_SCORE_COUNT])
        low_rank = left[largest] @ right[largest].T
        estimate = self._apply_working_covariance(influence, correlation)
        cross = sum_by_group(self.clusters, influence * varied)[largest]
        cross -= left[largest] @ (estimate @ self.basis)
        covariance = np.block(
            [
                [influence @ estimate, cross],
                [cross[:, None], np.diag(diagonal[largest]) + low_rank + low_rank.T],
            ]
        )
        return find_effective_degrees(covariance, np.maximum(variances[others], 0), max_degrees)

    def _apply_working_covariance(self, values: Floats, correlation: float) -> Floats:
        scaled = values * self.deviations
        shared = sum_by_group(self.clusters, scaled)[self.clusters]
        return self.deviations * ((1 - correlation) * scaled + correlation * shared)

    def _sum_basis(self, values: Floats) -> Floats:
        """Sum the rows of the basis, times `values`, within each cluster."""
        return sparse.csr_array((values[self.order], self.order, self.bounds)) @ self.basis


def _compute_gram(matrix: Floats) -> Floats:
    return matrix.T @ matrix


def _extend_basis(fit: Fit, clusters: Codes) -> tuple[Floats, Floats]:
    """Return an orthonormal basis for H, and the factor for effects that it leaves out.

    An effect nested in the clusters leaves with its cluster, so it needs no place in H. One that
    is too large or too diffuse for indicator columns enters as each row's own leverage.
    """
    weights, row_count = fit.absorber.weights, len(clusters)
    nested, included, row_factors = [], [], np.ones(row_count)
    for codes, totals in zip(fit.absorber.effects, fit.absorber.totals, strict=True):
        shares, cell_count = weights / totals[codes], row_count * len(totals)
        if is_constant_within(clusters, codes):
            nested.append(codes)
        elif len(totals) <= MAX_INDICATOR_COUNT and (
            cell_count <= SMALL_CELL_COUNT
            or cell_count <= MAX_CELL_COUNT
            and sum_by_group(combine_codes(clusters, codes), shares).max() > MIN_SHARE
        ):
            included.append(codes)
        else:
            row_factors /= np.maximum(1 - shares, SINGULAR_TOLERANCE)
    if not included:
        return np.ascontiguousarray(fit.basis), row_factors
    indicators = np.hstack([codes[:, None] == np.arange(count_levels(codes)) for codes in included])
    columns = Absorber(nested, weights).residualize(indicators.astype(float))
    columns /= np.sqrt(np.concatenate([sum_by_group(codes, weights) for codes in included]))
    eigenvalues, vectors = linalg.eigh(columns.T @ columns)
    is_kept = eigenvalues > SINGULAR_TOLERANCE
    columns = columns @ (vectors[:, is_kept] / np.sqrt(eigenvalues[is_kept]))
    return np.hstack([columns, fit.basis]), row_factors
