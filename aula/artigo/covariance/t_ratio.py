"""The distribution of an estimate over its standard error, when both are known normal forms.

Satterthwaite's approximation treats the two as independent. When one row dominates they move
together, and it then gives intervals several times too wide.
"""

import numpy as np
from scipy import optimize

from aula.artigo.arrays import Floats
from aula.artigo.inference import CONFIDENCE, get_critical_value

SIGNIFICANCE = 1 - CONFIDENCE
MIN_DEGREES_OF_FREEDOM = 1.0
NODES, NODE_WEIGHTS = np.polynomial.legendre.leggauss(48)


def find_effective_degrees(covariance: Floats, others: Floats, max_degrees: float) -> float:
    """Return the degrees of freedom whose t distribution has the ratio's 95% critical value.

    `covariance` is that of the estimate (first) and of the largest scores. `others` holds the
    variances of the remaining scores, whose sum of squares is taken as an independent chi-square.
    """
    eigenvalues, vectors = np.linalg.eigh(covariance)
    root = vectors * np.sqrt(np.maximum(eigenvalues, 0))
    numerator, denominator = np.outer(root[0], root[0]), root[1:].T @ root[1:]
    other_scale = others @ others / others.sum() if others.any() else 0.0
    multiplicities = np.append(np.ones(len(root) - 1), others.sum() / (other_scale or 1))
    squared_sines = np.sin((NODES + 1) * np.pi / 4) ** 2

    def compute_excess_size(inverse_degrees: float) -> float:
        square = get_critical_value(1 / inverse_degrees) ** 2
        *negative, positive = np.linalg.eigvalsh(numerator - square * denominator)
        if positive <= 0:
            return -SIGNIFICANCE
        ratios = np.maximum([*np.negative(negative), square * other_scale], 0) / positive
        # Craig's formula for P(Z² > a weighted sum of chi-squares).
        integrand = np.exp(-multiplicities @ np.log1p(ratios[:, None] / squared_sines) / 2)
        return float(NODE_WEIGHTS @ integrand / 2 - SIGNIFICANCE)

    bounds = 1 / max_degrees, 1 / MIN_DEGREES_OF_FREEDOM
    if compute_excess_size(bounds[0]) <= 0:
        return max_degrees
    if compute_excess_size(bounds[1]) >= 0:
        return MIN_DEGREES_OF_FREEDOM
    return 1 / optimize.brentq(compute_excess_size, *bounds, xtol=1e-9)
