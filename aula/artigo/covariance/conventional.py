"""HC1, CR1 and Newey–West, with the small-sample factors of fixest."""

import math

import numpy as np

from aula.artigo.arrays import Codes, Floats, count_levels, is_constant_within, sum_by_group
from aula.artigo.covariance.base import Method, Uncertainty
from aula.artigo.estimators import Fit


class Conventional:
    def __init__(self, fit: Fit, clusters: Codes | None, is_series: bool, is_linear: bool) -> None:
        row_count, effects = len(fit.residuals), fit.absorber.effects
        # An effect nested in the clusters costs no degrees of freedom.
        counted = [e for e in effects if clusters is None or not is_constant_within(clusters, e)]
        level_count = bool(effects) + sum(count_levels(codes) - 1 for codes in counted)
        residual_count = max(row_count - len(fit.coefficients) - level_count, 1)
        self.clusters, self.lag_count = clusters, 0
        if clusters is not None:
            cluster_count = count_levels(clusters)
            self.method, degrees_of_freedom = Method.CLUSTER, cluster_count - 1
            self.factor = (row_count - 1) / residual_count * cluster_count / (cluster_count - 1)
        else:
            self.method, degrees_of_freedom = Method.HC1, residual_count
            self.factor = row_count / residual_count
            if is_series:
                self.method, self.lag_count = Method.NEWEY_WEST, count_newey_west_lags(row_count)
        self.degrees_of_freedom = degrees_of_freedom if is_linear else math.inf

    def compute_uncertainty(self, influence: Floats, residuals: Floats) -> Uncertainty:
        scores = influence * residuals
        if self.clusters is not None:
            scores = sum_by_group(self.clusters, scores)
        elif self.lag_count:
            # Squaring these moving sums gives the products of each lag Bartlett's weights.
            window = self.lag_count + 1
            scores = np.convolve(scores, np.full(window, window**-0.5))
        return Uncertainty(scores * math.sqrt(self.factor), self.degrees_of_freedom)


def count_newey_west_lags(row_count: int) -> int:
    return math.isqrt(row_count)
