"""Reject a model whose interval would not cover, because of how its rows depend on each other."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from aula._i18n import _
from aula.artigo.arrays import (
    Codes,
    Floats,
    count_levels,
    find_two_values,
    is_constant_within,
)
from aula.artigo.covariance import select_clusters
from aula.artigo.covariance.autoregressive import fit_autoregression
from aula.artigo.design import Column, Design
from aula.artigo.errors import AnalysisError, DependenceError, SpuriousRegressionError
from aula.artigo.estimators import Fit
from aula.artigo.findings import Finding
from aula.artigo.sample import Amostra
from aula.artigo.variables import Variable

MIN_SERIES_LENGTH = 12
MIN_ORDERED_ROW_COUNT = 20
MAX_AUTOCORRELATION_PRODUCT = 0.35
MAX_TREND_STATISTIC = 3
MIN_ROWS_PER_LEVEL, MIN_UNIT_COUNT = 5, 20
MAX_INTEGRATED_SERIES = 12  # The table of critical values ends here.


class Caveat(Enum):
    """Stops the default method. With conventional errors, it becomes a note under the table."""

    SINGLE_CLUSTER = auto()
    SHORT_SERIES = auto()
    SPURIOUS_REGRESSION = auto()


@dataclass(frozen=True)
class _Model:
    design: Design
    fit: Fit
    finding: Finding
    sample: Amostra

    @property
    def columns(self) -> list[Column]:
        return self.design.get_columns(self.finding.term)

    def compute_influence(self) -> Floats:
        """The variable of interest net of the controls, up to a constant."""
        return self.fit.compute_influence(self.finding.contrast)


def check_dependence(
    design: Design, fit: Fit, findings: list[Finding], sample: Amostra
) -> set[Caveat]:
    """Raise an AnalysisError or, with conventional errors, return what would have raised it."""
    first_findings = {finding.term: finding for finding in reversed(findings)}
    caveats = set()
    if sample.request.grupo is None and sample.time_index is None:
        _validate_effect_sizes(design)
    for model in (_Model(design, fit, finding, sample) for finding in first_findings.values()):
        for caveat, error in _find_problems(model):
            if not sample.request.is_conventional:
                raise error
            caveats.add(caveat)
    return caveats


def build_single_cluster_error(term: str, sample: Amostra) -> DependenceError:
    if sample.clusters is None:
        message = _(
            "One side of the comparison in {term} has a single row, so its uncertainty cannot "
            "be measured. Merge the rare categories, or choose another reference."
        )
    else:
        message = _(
            "One side of the comparison in {term} has a single group of {group!r}, so no standard "
            "error can tell the variable from chance in that group. Use the permutation test of "
            'chapter 19. To see the usual number anyway, set ERRO_PADRAO = "convencional".'
        )
    return DependenceError(message, term=term, group=sample.request.grupo)


def _find_problems(model: _Model) -> list[tuple[Caveat, AnalysisError]]:
    sample, problems = model.sample, list[tuple[Caveat, AnalysisError]]()
    clusters = select_clusters(sample, model.design.rows)
    if clusters is not None and _has_single_cluster(model, clusters):
        error = build_single_cluster_error(model.finding.term.name, sample)
        problems.append((Caveat.SINGLE_CLUSTER, error))
    residuals, response = model.fit.residuals, model.design.response.values
    if residuals @ residuals <= 1e-20 * (response @ response):
        return problems  # The residuals of an exact fit are rounding error.
    if sample.time_index is None:
        if sample.request.grupo is None and sample.request.tempo is None:
            _validate_row_order(model)
    elif len(residuals) < MIN_SERIES_LENGTH:
        message = _(
            "The series has {count} periods, and measuring its autocorrelation takes at least "
            "{limit}. If the rows are not a time series, set TEMPO = False."
        )
        error = DependenceError(message, count=len(residuals), limit=MIN_SERIES_LENGTH)
        problems.append((Caveat.SHORT_SERIES, error))
    elif spurious_error := _find_spurious_regression(model):
        problems.append((Caveat.SPURIOUS_REGRESSION, spurious_error))
    return problems


def _validate_effect_sizes(design: Design) -> None:
    for effect in design.effects:
        level_count = count_levels(effect.codes)
        if level_count >= MIN_UNIT_COUNT and len(effect.codes) < MIN_ROWS_PER_LEVEL * level_count:
            message = _(
                "Each {unit!r} has only a few rows, as a unit measured several times does. Set "
                'GRUPO = "{unit}". If the rows really are independent, set GRUPO = False.'
            )
            raise DependenceError(message, unit=effect.variables[0].factor.name)


def _has_single_cluster(model: _Model, clusters: Codes) -> bool:
    """Whether every indicator of the term has one of its two values in a single cluster."""
    for column in model.columns:
        values = column.compute_values()
        if count_levels(clusters) == 2 and is_constant_within(values, clusters):
            message = _(
                "{term} only tells apart the two groups of {group!r}, so the clustered error would "
                "be zero. It takes more groups to separate the variable from their other traits."
            )
            raise DependenceError(message, term=column.term.name, group=model.sample.request.grupo)
        if all(np.ptp(clusters[values == side]) for side in find_two_values(values) or ()):
            return False
    return True


def _validate_row_order(model: _Model) -> None:
    """Catch a series or a panel whose time column has an unrecognised name, or is absent."""
    residuals = model.fit.residuals
    if len(residuals) < MIN_ORDERED_ROW_COUNT:
        return
    # Rows sorted by a category, or repeated by their frequency, resemble their neighbours anyway.
    if np.mean(np.diff(model.columns[0].compute_values()) == 0) > 0.5:
        return
    product = _compute_autocorrelation(residuals) * _compute_autocorrelation(
        model.compute_influence()
    )
    if product > MAX_AUTOCORRELATION_PRODUCT:
        message = _(
            "Neighbouring rows are very alike, both in {term} and in the residuals. If they follow "
            "time, set TEMPO to a column that numbers the periods; if they come in groups, set "
            "GRUPO. If they are independent and the file is merely sorted, set GRUPO = False."
        )
        raise DependenceError(message, term=model.finding.term.name)


def _find_spurious_regression(model: _Model) -> SpuriousRegressionError | None:
    design, sample = model.design, model.sample
    variables = [variable for term in design.terms for variable in term.variables]
    stochastic = [v for v in dict.fromkeys(variables) if _is_stochastic(v, sample)]
    own = [variable for variable in model.finding.term.variables if variable in stochastic]
    if not own:
        return None
    values = {"term": model.finding.term.name, "suggestion": _write_in_differences(design, sample)}
    integrated = [v for v in stochastic if _may_have_unit_root(v.values - v.values.mean(), 1, "c")]
    has_trend = any(_is_trend(variable, sample) for variable in variables)
    if set(own) & set(integrated) and _may_have_unit_root(
        model.fit.residuals, 1 + len(integrated), "ct" if has_trend else "c"
    ):
        message = _(
            "Neither {term} nor the residuals clearly return to a mean (Dickey–Fuller test). "
            "Between such series, a regression in levels finds associations that do not exist. "
            'Use the change from one period to the next:\nFORMULAS = ["{suggestion}"]'
        )
        return SpuriousRegressionError(message, **values)
    influence = model.compute_influence()
    slope = model.fit.compute_value(model.finding.contrast)
    net_response = slope * influence / (influence @ influence) + model.fit.residuals
    if min(map(_compute_trend_statistic, (influence, net_response))) > MAX_TREND_STATISTIC:
        message = _(
            "Both {term} and the response have a trend, which is enough to make them look related. "
            "Add {time} to the formula as a control, or use the change from one period to the "
            'next:\nFORMULAS = ["{suggestion}"]'
        )
        time = sample.time_index.columns[0] if sample.time_index else ""
        return SpuriousRegressionError(message, time=time, **values)
    return None


def _is_trend(variable: Variable, sample: Amostra) -> bool:
    """Whether `variable` is a numeric function of time alone."""
    if variable.levels is not None or variable.two_values:
        return False
    time_columns = sample.time_index.columns if sample.time_index else ()
    steps = np.diff(variable.values, axis=0)
    is_linear = np.isclose(steps, np.median(steps), atol=0).mean() > 0.8 and np.median(steps) != 0
    return set(variable.factor.columns) <= set(time_columns) or bool(is_linear)


def _is_stochastic(variable: Variable, sample: Amostra) -> bool:
    is_quantity = not (variable.levels or variable.two_values or variable.is_spline)
    return is_quantity and not _is_trend(variable, sample)


def _may_have_unit_root(series: Floats, series_count: int, deterministic: str) -> bool:
    """The Dickey–Fuller test at 5% or, for the residuals of several series, Engle–Granger's."""
    from statsmodels.tsa.adfvalues import mackinnoncrit  # slow to import, and only series need it

    count = min(series_count, MAX_INTEGRATED_SERIES)
    critical_value = mackinnoncrit(count, deterministic, len(series) - 1)[1]
    return bool(fit_autoregression(series).unit_root_statistic > critical_value)


def _compute_autocorrelation(values: Floats) -> float:
    return max(float(values[1:] @ values[:-1] / (values @ values)), 0.0)


def _compute_trend_statistic(values: Floats) -> float:
    """The absolute t of a linear trend, allowing for first-order autocorrelation."""
    time = np.arange(len(values)) - (len(values) - 1) / 2
    time /= np.linalg.norm(time)
    slope = time @ values
    residuals = values - values.mean() - slope * time
    rho = _compute_autocorrelation(residuals)
    return float(abs(slope) / residuals.std() * np.sqrt((1 - rho) / (1 + rho)))


def _write_in_differences(design: Design, sample: Amostra) -> str:
    def write(variable: Variable) -> str:
        name = variable.factor.name
        name = f"`{name}`" if name.isdigit() else name
        if variable.levels:
            return f"C({name})"
        return name if variable.factor.is_difference or variable.is_spline else f"d({name})"

    terms = [
        ":".join(map(write, term.variables))
        for term in [*design.terms, *design.effects]
        if not any(_is_trend(variable, sample) for variable in term.variables)
    ]
    response = write(Variable(design.response.factor, design.response.values))
    if not design.instruments:
        return f"{response} ~ {' + '.join(terms)}"
    instruments = dict.fromkeys(":".join(map(write, c.term.variables)) for c in design.instruments)
    return f"{response} ~ {' + '.join(terms[1:]) or 1} | {terms[0]} ~ {' + '.join(instruments)}"
