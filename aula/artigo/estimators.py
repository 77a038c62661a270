"""Least squares, two-stage least squares, Poisson and logit.

Each ends as a weighted least squares fit, so one set of covariance estimators serves them all.
"Whitened" vectors are multiplied by the square root of that fit's weights.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import linalg
from scipy.special import expit

from aula.artigo.arrays import Codes, Floats
from aula.artigo.fixed_effects import Absorber

# A column is redundant if this fraction of its norm is left after the previous ones.
COLLINEARITY_TOLERANCE = 1e-8
COMBINATION_TOLERANCE = 1e-6
# Under separation, Newton's method moves the linear predictor by about one in every iteration.
MAX_ITERATIONS = 30
STEP_TOLERANCE = 1e-6
MAX_STEP_HALVINGS = 30
MIN_VARIANCE = 1e-30

# Maps the response and the linear predictor to y - mean, the variance and the negative likelihood.
type Family = Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]


class CollinearColumnError(ArithmeticError):
    """Column `index` is a combination of the columns `sources` and the fixed effects."""

    def __init__(self, index: int, sources: list[int]) -> None:
        super().__init__(f"column {index} is a combination of columns {sources}")
        self.index, self.sources = index, sources


class DivergenceError(ArithmeticError):
    """Newton's method did not converge in MAX_ITERATIONS."""


@dataclass(frozen=True, eq=False)
class Fit:
    coefficients: Floats
    basis: Floats  # orthonormal: the whitened, absorbed design is basis @ triangle
    triangle: Floats
    residuals: Floats  # whitened
    fitted: Floats  # the linear predictor, without the offset
    absorber: Absorber
    # The variance of the whitened errors that the degrees of freedom assume, up to a constant.
    working_variance: Floats

    @property
    def parameter_count(self) -> int:
        return len(self.coefficients) + self.absorber.rank

    @property
    def residual_degrees(self) -> int:
        return len(self.residuals) - self.parameter_count

    @property
    def residual_variance(self) -> float:
        return float(self.residuals @ self.residuals / self.residual_degrees)

    @cached_property
    def leverage(self) -> Floats:
        """Exact with at most one fixed effect, or with balanced ones."""
        absorber = self.absorber
        remainder = np.ones(len(self.residuals))
        for codes, totals in zip(absorber.effects, absorber.totals, strict=True):
            remainder *= 1 - absorber.weights / totals[codes]
        return np.minimum(1 - remainder + np.einsum("ij,ij->i", self.basis, self.basis), 1)

    def compute_value(self, contrast: Floats) -> float:
        """`contrast` weighs the leading coefficients; those past its end have weight zero."""
        return float(contrast @ self.coefficients[: len(contrast)])

    def compute_influence(self, contrast: Floats) -> Floats:
        """Return a: the sampling error of `compute_value(contrast)` is a @ whitened errors."""
        padded = np.zeros(len(self.coefficients))
        padded[: len(contrast)] = contrast
        return self.basis @ linalg.solve_triangular(self.triangle, padded, trans="T")

    def project(self, whitened: Floats) -> Floats:
        """Project a whitened vector on the design and the fixed effects."""
        root = np.sqrt(self.absorber.weights)
        return self.basis @ (whitened @ self.basis) + root * self.absorber.project(whitened / root)


def fit_least_squares(matrix: Floats, response: Floats, absorber: Absorber) -> Fit:
    basis, triangle = linalg.qr(
        absorber.residualize(matrix), overwrite_a=True, mode="economic", check_finite=False
    )
    _validate_rank(triangle, np.sqrt(np.einsum("ij,ij,i->j", matrix, matrix, absorber.weights)))
    root = np.sqrt(absorber.weights)
    target = root * (response - absorber.project(response))
    rotated = target @ basis
    residuals = target - basis @ rotated
    coefficients = linalg.solve_triangular(triangle, rotated)
    fitted = response - residuals / root
    return Fit(coefficients, basis, triangle, residuals, fitted, absorber, absorber.weights)


def fit_second_stage(matrix: Floats, response: Floats, first_stage: Fit) -> Fit:
    """Replace column 0 of `matrix` with its prediction; keep the structural residuals."""
    predicted = np.array(matrix, order="F")
    predicted[:, 0] = first_stage.fitted
    fit = fit_least_squares(predicted, response, first_stage.absorber)
    residuals = fit.residuals - fit.coefficients[0] * first_stage.residuals
    return replace(
        fit, residuals=residuals, fitted=response - residuals / np.sqrt(fit.absorber.weights)
    )


def fit_logit(matrix: Floats, response: Floats, linear_fit: Fit) -> Fit:
    """`linear_fit` is the least squares fit of the same model."""
    weights, effects = linear_fit.absorber.weights, linear_fit.absorber.effects
    mean = np.average(response, weights=weights)
    start = np.full(len(response), np.log(mean / (1 - mean)))
    predictor = _maximize_likelihood(_evaluate_logit, response, start, weights, linear_fit)
    fit = _linearize(_evaluate_logit, matrix, response, predictor, 0.0, weights, effects)
    return replace(fit, working_variance=weights)


def fit_poisson(
    matrix: Floats, response: Floats, offset: Floats, weights: Floats, effects: Sequence[Codes]
) -> Fit:
    exposure = np.exp(offset)
    smoothed = (response + exposure * response.sum() / exposure.sum()) / 2
    absorber = Absorber(effects, weights * smoothed)
    start = fit_least_squares(matrix, np.log(smoothed) - offset, absorber)
    predictor = _maximize_likelihood(
        _evaluate_poisson, response, start.fitted + offset, weights, start
    )
    return _linearize(_evaluate_poisson, matrix, response, predictor, offset, weights, effects)


def _evaluate_logit(response: Floats, predictor: Floats) -> tuple[Floats, Floats, Floats]:
    signs = 2 * response - 1
    miss = expit(-signs * predictor)
    variance = np.maximum(miss * expit(signs * predictor), MIN_VARIANCE)
    return signs * miss, variance, np.logaddexp(0, -signs * predictor)


def _evaluate_poisson(response: Floats, predictor: Floats) -> tuple[Floats, Floats, Floats]:
    with np.errstate(over="ignore"):
        mean = np.exp(predictor)
    return response - mean, np.maximum(mean, MIN_VARIANCE), mean - response * predictor


def _maximize_likelihood(
    family: Family, response: Floats, predictor: Floats, weights: Floats, start: Fit
) -> Floats:
    """Return the linear predictor at the maximum.

    The orthonormal basis of `start` stands for the design, which keeps the normal equations of
    each step well conditioned.
    """
    basis = start.basis / np.sqrt(start.absorber.weights)[:, None]
    errors, variance, losses = family(response, predictor)
    for _iteration in range(MAX_ITERATIONS):
        absorber = Absorber(start.absorber.effects, weights * variance)
        whitened, root = absorber.residualize(basis), np.sqrt(absorber.weights)
        try:
            change = np.linalg.solve(whitened.T @ whitened, (root * errors / variance) @ whitened)
        except np.linalg.LinAlgError:
            break
        step = basis @ change
        step += absorber.project(errors / variance - step)
        if np.abs(step).max() < STEP_TOLERANCE:
            return predictor + step
        max_loss = weights @ (losses + 1e-10 * np.abs(losses))
        for _halving in range(MAX_STEP_HALVINGS):
            errors, variance, losses = family(response, predictor + step)
            if weights @ losses <= max_loss:
                break
            step /= 2
        else:
            break
        predictor = predictor + step
    raise DivergenceError


def _linearize(
    family: Family,
    matrix: Floats,
    response: Floats,
    predictor: Floats,
    offset: Floats | float,
    weights: Floats,
    effects: Sequence[Codes],
) -> Fit:
    """Fit the working response at the maximum, whose residuals are the scores."""
    errors, variance, _losses = family(response, predictor)
    absorber = Absorber(effects, weights * variance)
    try:
        fit = fit_least_squares(matrix, predictor - offset, absorber)
    except CollinearColumnError:
        raise DivergenceError from None
    residuals = np.sqrt(absorber.weights) * errors / variance
    return replace(fit, residuals=residuals, fitted=predictor - offset)


def _validate_rank(triangle: Floats, norms: Floats) -> None:
    for index in np.flatnonzero(np.abs(triangle.diagonal()) <= COLLINEARITY_TOLERANCE * norms):
        combination = np.linalg.solve(triangle[:index, :index], triangle[:index, index])
        is_source = np.abs(combination) * norms[:index] > COMBINATION_TOLERANCE * norms[index]
        raise CollinearColumnError(int(index), np.flatnonzero(is_source).tolist())
