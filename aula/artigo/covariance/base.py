"""What the covariance estimators have in common."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from aula.artigo.arrays import Floats


class Method(Enum):
    HC1 = auto()
    HC3 = auto()
    CLUSTER = auto()
    CLUSTER_JACKKNIFE = auto()
    NEWEY_WEST = auto()
    AUTOREGRESSIVE = auto()
    SURVEY = auto()


@dataclass(frozen=True)
class Uncertainty:
    """The variance of an estimate is `scores @ scores`.

    The scores are linear in the residuals, so a covariance is the product of two score vectors.
    """

    scores: Floats
    degrees_of_freedom: float
    # The share of the influence that no residual reflects, as when one cluster alone is treated.
    unobserved_share: float = 0.0


class Covariance(Protocol):
    method: Method

    def compute_uncertainty(self, influence: Floats, residuals: Floats) -> Uncertainty:
        """Both arguments are whitened; see `Fit.compute_influence`."""
