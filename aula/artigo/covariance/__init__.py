"""Choose the covariance estimator from the structure of the sample."""

from aula.artigo.arrays import Codes, Floats, Mask, renumber_codes
from aula.artigo.covariance.autoregressive import Autoregressive
from aula.artigo.covariance.base import Covariance
from aula.artigo.covariance.conventional import Conventional
from aula.artigo.covariance.jackknife import Jackknife
from aula.artigo.covariance.survey import Survey
from aula.artigo.estimators import Fit
from aula.artigo.sample import Amostra


def build_covariance(
    fit: Fit, sample: Amostra, rows: Mask, is_linear: bool = True, residuals: Floats | None = None
) -> Covariance:
    """`residuals` replaces those of `fit` when estimating the autocorrelation of a series."""
    if sample.clusters is not None and sample.cluster_strata is not None:
        return Survey(fit, sample.clusters[rows], sample.cluster_strata)
    clusters, is_series = select_clusters(sample, rows), sample.time_index is not None
    if sample.request.is_conventional:
        return Conventional(fit, clusters, is_series, is_linear)
    if is_series and clusters is None:
        return Autoregressive(fit, fit.residuals if residuals is None else residuals)
    return Jackknife(fit, clusters)


def select_clusters(sample: Amostra, rows: Mask) -> Codes | None:
    if sample.clusters is None or (sample.cluster_strata is None and rows.all()):
        return sample.clusters
    return renumber_codes(sample.clusters[rows])
