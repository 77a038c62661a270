"""Standard errors for a time series, from an autoregression of its residuals.

The errors are written as a filter of uncorrelated innovations, whose variance may change over
time. The filter is corrected for its small-sample bias, and its sampling error lowers the degrees
of freedom.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import linalg

from aula.artigo.arrays import Floats
from aula.artigo.covariance.base import Method, Uncertainty
from aula.artigo.estimators import Fit

MAX_ORDER = 13  # a year of months, and one more
ROWS_PER_LAG = 7
UNIT_ROOT_CRITICAL_VALUES = (-2.57, -3.13)  # Dickey–Fuller at 10%, without and with a trend


@dataclass(frozen=True)
class Autoregression:
    coefficients: Floats
    unit_root_statistic: float  # the augmented Dickey–Fuller t


def fit_autoregression(series: Floats, extra_lag_count: int = 0) -> Autoregression:
    """Fit a series with mean zero by least squares, choosing the order by AIC."""
    max_order = int(np.clip(len(series) // ROWS_PER_LAG, 1, MAX_ORDER))
    windows = sliding_window_view(series, max_order + 1)[:, ::-1]
    rotated = np.linalg.qr(np.roll(windows, -1, axis=1), mode="r")[:, -1]
    squares = np.cumsum(rotated[::-1] ** 2)[::-1][1:] + np.finfo(float).tiny
    penalties = 2 * np.arange(1, max_order + 1)
    order = int(np.argmin(len(windows) * np.log(squares) + penalties)) + 1
    order = min(order + extra_lag_count, max_order)

    windows = sliding_window_view(series, order + 1)[:, ::-1]
    inverse = np.linalg.pinv(windows[:, 1:])
    coefficients = inverse @ windows[:, 0]
    innovations = windows[:, 0] - windows[:, 1:] @ coefficients
    variance = innovations @ innovations / (len(windows) - order) * (inverse.sum(axis=0) ** 2).sum()
    statistic = (coefficients.sum() - 1) / np.sqrt(max(variance, 1e-30))
    return Autoregression(coefficients, float(statistic))


class Autoregressive:
    method = Method.AUTOREGRESSIVE

    def __init__(self, fit: Fit, residuals: Floats) -> None:
        """Estimate the filter from `residuals`, which need not be those of `fit`."""
        row_count = len(residuals)
        # AIC stops short on a slowly fading autocorrelation, which matters most for a trend.
        coefficients = fit_autoregression(residuals, extra_lag_count=1).coefficients
        # Each smooth regressor, such as the intercept or a trend, takes persistence from the
        # residuals. With those two and one lag, the correction is (2 + 4 rho) / n.
        smoothness = np.einsum("ij,ij->", fit.basis[1:], fit.basis[:-1])
        smoothness += bool(fit.absorber.effects)
        bias = smoothness * _compute_slope(coefficients) + 2 * coefficients.sum()
        coefficients[0] += bias / row_count
        # Near a unit root that correction falls short, so one that the data admit is assumed.
        statistic = fit_autoregression(residuals).unit_root_statistic
        if statistic > UNIT_ROOT_CRITICAL_VALUES[bool(smoothness > 1.5)]:
            coefficients[0] += 1 - coefficients.sum()
        max_root = 1 - 1 / (2 * row_count)
        if (root := np.abs(np.roots([1, *-coefficients])).max()) > max_root:
            coefficients *= (max_root / root) ** np.arange(1, len(coefficients) + 1)
        self.filter = np.array([1, *-coefficients])
        self.filter_variance = self.filter.sum() * _compute_slope(coefficients) / row_count
        remainder = np.maximum(1 - fit.leverage, 1e-8)
        self.row_factors = np.sqrt(row_count / (row_count - len(coefficients)) / remainder)

    def compute_uncertainty(self, influence: Floats, residuals: Floats) -> Uncertainty:
        loadings = self._accumulate(influence)
        innovations = np.convolve(residuals, self.filter)[: len(residuals)]
        squares = loadings**2 / (loadings @ loadings)
        sensitivity = 2 * loadings[:-1] @ self._accumulate(loadings)[1:] / (loadings @ loadings)
        log_variance = 2 * squares @ squares + sensitivity**2 * self.filter_variance
        scores = loadings * innovations * self.row_factors
        return Uncertainty(scores, max(2 / log_variance, 1.0))

    def _accumulate(self, values: Floats) -> Floats:
        """Apply the inverse filter backwards in time."""
        bands = np.repeat(self.filter[::-1, None], len(values), axis=1)
        return linalg.solve_banded((0, len(self.filter) - 1), bands, values)


def _compute_slope(coefficients: Floats) -> float:
    """Return s, where the variance of the sum of the coefficients is s (1 - sum) / n."""
    order = len(coefficients)
    return float(order - (order - 2 * np.arange(1, order + 1)) @ coefficients)
