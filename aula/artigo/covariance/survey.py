"""Taylor linearisation for a stratified cluster sample, as in R's `svyglm`."""

import numpy as np

from aula._i18n import _
from aula.artigo.arrays import Codes, Floats, sum_by_group
from aula.artigo.covariance.base import Method, Uncertainty
from aula.artigo.errors import DependenceError
from aula.artigo.estimators import Fit


class Survey:
    """A stratum with one sampling unit is centred at zero, as in `survey.lonely.psu="adjust"`."""

    method = Method.SURVEY

    def __init__(self, fit: Fit, clusters: Codes, cluster_strata: Codes) -> None:
        self.clusters, self.strata = clusters, cluster_strata
        self.sizes = np.bincount(cluster_strata)[cluster_strata]
        unit_count, stratum_count, _lonely_count = count_design(clusters, cluster_strata)
        self.degrees_of_freedom = unit_count - stratum_count + 1 - fit.parameter_count
        if self.degrees_of_freedom < 1:
            message = _(
                "{unit_count} sampling units in {stratum_count} strata leave no degrees of "
                "freedom for {parameter_count} coefficients. Check GRUPO and ESTRATO, "
                "or use a smaller model."
            )
            raise DependenceError(
                message,
                unit_count=unit_count,
                stratum_count=stratum_count,
                parameter_count=fit.parameter_count,
            )

    def compute_uncertainty(self, influence: Floats, residuals: Floats) -> Uncertainty:
        totals = sum_by_group(self.clusters, influence * residuals, len(self.strata))
        means = sum_by_group(self.strata, totals)[self.strata] / self.sizes
        scores = (totals - means * (self.sizes > 1)) * np.sqrt(
            self.sizes / np.maximum(self.sizes - 1, 1)
        )
        return Uncertainty(scores, self.degrees_of_freedom)


def count_design(clusters: Codes, cluster_strata: Codes) -> tuple[int, int, int]:
    """Count the sampling units that have rows, their strata, and the strata with one unit."""
    units = np.unique(clusters)
    strata = np.unique(cluster_strata[units])
    return len(units), len(strata), int((np.bincount(cluster_strata)[strata] == 1).sum())
