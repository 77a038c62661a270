"""From an estimate and its scores to a standard error, an interval and a p-value."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from aula.artigo.arrays import Floats
from aula.artigo.covariance.base import Uncertainty

CONFIDENCE = 0.95
CONFIDENCE_LABEL = f"{CONFIDENCE:.0%}"
MAX_UNOBSERVED_SHARE = 1e-6


@dataclass(frozen=True)
class Estimate:
    """All but `value` are NaN when the data do not measure the uncertainty."""

    value: float
    standard_error: float = math.nan
    degrees_of_freedom: float = math.nan
    lower: float = math.nan
    upper: float = math.nan
    p_value: float = math.nan

    @property
    def has_error(self) -> bool:
        return not math.isnan(self.standard_error)


def build_estimate(value: float, uncertainty: Uncertainty) -> Estimate:
    if uncertainty.unobserved_share > MAX_UNOBSERVED_SHARE:
        return Estimate(value)
    standard_error = float(np.linalg.norm(uncertainty.scores))
    return build_interval(value, standard_error, uncertainty.degrees_of_freedom)


def build_interval(value: float, standard_error: float, degrees_of_freedom: float) -> Estimate:
    margin = get_critical_value(degrees_of_freedom) * standard_error
    statistic = abs(value) / standard_error if standard_error else math.inf
    p_value = 2 * float(special.stdtr(_cap_degrees(degrees_of_freedom), -statistic))
    return Estimate(
        value, standard_error, degrees_of_freedom, value - margin, value + margin, p_value
    )


def get_critical_value(degrees_of_freedom: float) -> float:
    return float(special.stdtrit(_cap_degrees(degrees_of_freedom), (1 + CONFIDENCE) / 2))


def exponentiate(values: ArrayLike) -> Floats:
    """The end of a very wide interval may overflow, and is then infinite."""
    with np.errstate(over="ignore"):
        return np.exp(np.asarray(values, float))


def _cap_degrees(degrees_of_freedom: float) -> float:
    """Infinity stands for the normal distribution, which not every SciPy accepts here."""
    return min(degrees_of_freedom, 1e10)
