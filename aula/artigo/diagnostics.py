"""How much a model's first finding owes to single rows, and to the choice of standard error."""

import numpy as np
import pandas as pd

from aula.artigo.covariance import select_clusters
from aula.artigo.covariance.conventional import Conventional
from aula.artigo.inference import Estimate, build_estimate, build_interval
from aula.artigo.model import Model
from aula.artigo.sample import Amostra


def compare_standard_errors(model: Model, sample: Amostra) -> list[Estimate]:
    """Return the first finding with the classical, HC1, conventional and reported errors."""
    fit, (finding, estimate) = model.fit, model.first_finding
    assert fit
    influence = fit.compute_influence(finding.contrast)
    classical_error = float(np.sqrt(influence @ influence * fit.residual_variance))
    estimates = [build_interval(estimate.value, classical_error, fit.residual_degrees)]
    structure = select_clusters(sample, model.design.rows), sample.time_index is not None
    for clusters, is_series in [(None, False), structure]:
        covariance = Conventional(fit, clusters, is_series, is_linear=not model.is_poisson)
        uncertainty = covariance.compute_uncertainty(influence, fit.residuals)
        estimates.append(build_estimate(estimate.value, uncertainty))
    return [*estimates, model.report_finding(finding)]


def tabulate_influence(model: Model, sample: Amostra) -> pd.DataFrame:
    """For Poisson, the fitted values and residuals are on the scale of the log rate."""
    fit, (finding, estimate) = model.fit, model.first_finding
    assert fit
    # A row alone in its category has leverage 1 and residual 0.
    left_out = fit.residuals / np.where(fit.leverage < 1 - 1e-8, 1 - fit.leverage, np.inf)
    changes = -fit.compute_influence(finding.contrast) * left_out
    columns = {
        "previsto": fit.fitted,
        "residuo": fit.residuals / np.sqrt(fit.absorber.weights),
        "peso": fit.absorber.weights,
        "mudanca": changes / (estimate.standard_error or 1),
        "alavancagem": fit.leverage,
        "cook": left_out**2 * fit.leverage / (fit.parameter_count * fit.residual_variance or 1),
    }
    return pd.DataFrame(columns, sample.dados.index[model.design.rows])
