"""The first stage's robust F and the Anderson–Rubin confidence set."""

import math
from dataclasses import dataclass

import numpy as np
from scipy import linalg, special

from aula.artigo.arrays import Floats
from aula.artigo.covariance.base import Covariance
from aula.artigo.estimators import Fit
from aula.artigo.inference import CONFIDENCE


@dataclass(frozen=True)
class InstrumentTests:
    first_stage_f: float
    # The hull of the Anderson–Rubin set: infinite if it is unbounded, and NaN if it is empty.
    lower: float
    upper: float
    p_value: float  # of a zero coefficient


def compute_first_stage_f(first_stage: Fit, count: int, covariance: Covariance) -> float:
    """The instruments are the first `count` columns of `first_stage`."""
    scores, _degrees = _compute_scores(first_stage, count, covariance)
    return _compute_wald(first_stage.coefficients[:count], scores) / count


def invert_anderson_rubin(
    first_stage: Fit, reduced_form: Fit, count: int, covariance: Covariance
) -> tuple[float, float, float]:
    """Return the lowest and highest b for which the instruments do not predict y - b x, and p."""
    x_scores, degrees_of_freedom = _compute_scores(first_stage, count, covariance)
    y_scores, _degrees = _compute_scores(reduced_form, count, covariance)
    x, y = first_stage.coefficients[:count], reduced_form.coefficients[:count]
    critical = count * special.fdtri(count, degrees_of_freedom, CONFIDENCE)
    p_value = float(special.fdtrc(count, degrees_of_freedom, _compute_wald(y, y_scores) / count))
    if not _compute_wald(x, x_scores) > critical:
        return -math.inf, math.inf, p_value

    # With g = y - b x and V its covariance, the test rejects where critical V - g g' stops being
    # positive definite. That matrix is quadratic in b, so its roots are generalised eigenvalues.
    # The rescaling keeps the pencil balanced whatever the units of the data.
    unit = np.linalg.norm(y_scores) / np.linalg.norm(x_scores) or 1.0
    scale = np.linalg.norm(x_scores, axis=0)
    x, x_scores = x / scale, x_scores / scale
    y, y_scores = y / scale / unit, y_scores / scale / unit
    constant = critical * y_scores.T @ y_scores - np.outer(y, y)
    mixed = critical * y_scores.T @ x_scores - np.outer(y, x)
    quadratic = critical * x_scores.T @ x_scores - np.outer(x, x)
    identity, zeros = np.eye(count), np.zeros((count, count))
    roots = linalg.eigvals(
        np.block([[zeros, identity], [-constant, mixed + mixed.T]]),
        np.block([[identity, zeros], [zeros, quadratic]]),
    )
    real_roots = unit * roots[np.isfinite(roots) & (np.abs(roots.imag) < 1e-7)].real
    if not len(real_roots):
        return math.nan, math.nan, p_value
    return float(real_roots.min()), float(real_roots.max()), p_value


def _compute_scores(fit: Fit, count: int, covariance: Covariance) -> tuple[Floats, float]:
    uncertainties = [
        covariance.compute_uncertainty(fit.compute_influence(contrast), fit.residuals)
        for contrast in np.eye(count)
    ]
    scores = np.column_stack([uncertainty.scores for uncertainty in uncertainties])
    return scores, min(uncertainty.degrees_of_freedom for uncertainty in uncertainties)


def _compute_wald(coefficients: Floats, scores: Floats) -> float:
    scale = np.maximum(np.linalg.norm(scores, axis=0), np.finfo(float).tiny)
    correlation, statistics = (scores / scale).T @ (scores / scale), coefficients / scale
    return float(statistics @ np.linalg.lstsq(correlation, statistics)[0])
