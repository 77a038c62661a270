"""Fit every formula of a request."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from aula._i18n import _
from aula.artigo import estimators, instruments, validation
from aula.artigo.arrays import Floats, count_levels
from aula.artigo.covariance import build_covariance
from aula.artigo.covariance.base import Covariance
from aula.artigo.dependence import build_single_cluster_error, check_dependence
from aula.artigo.design import Column, Design, build_design
from aula.artigo.errors import (
    IdentificationError,
    SeparationError,
    add_formula_context,
)
from aula.artigo.estimators import Fit
from aula.artigo.findings import Finding, Slope, list_findings
from aula.artigo.fixed_effects import Absorber
from aula.artigo.inference import Estimate, build_estimate
from aula.artigo.interest import resolve_interest
from aula.artigo.interpretation import validate_interpretation
from aula.artigo.labels import Labels
from aula.artigo.marginal_effects import compute_marginal_effect, has_marginal_effect
from aula.artigo.model import Estimator, Model
from aula.artigo.results import Resultado
from aula.artigo.sample import Amostra, read_positive_column
from aula.artigo.terms import TermKey, build_specifications

# With fewer rows per fixed effect, the logit's incidental-parameter bias matters.
MIN_LOGIT_ROWS_PER_LEVEL = 20


def estimar(amostra: Amostra) -> Resultado:
    """Validate and fit the formulas. The last one is the main model."""
    specifications = build_specifications(amostra)
    validation.validate_specifications(specifications, amostra)
    interest = resolve_interest(specifications, amostra)
    models: list[Model] = []
    for number, specification in enumerate(specifications, 1):
        if amostra.is_large:
            message = _("Estimating model {number} of {count}…")
            print(message.format(number=number, count=len(specifications)), flush=True)
        with add_formula_context(specification.formula.text):
            design = build_design(specification, interest, amostra)
            models += _estimate_design(number, design, interest, amostra)
    return Resultado(amostra, specifications, models)


def _estimate_design(
    number: int, design: Design, interest: list[TermKey], sample: Amostra
) -> list[Model]:
    validation.validate_row_count(design)
    validate_interpretation(design, interest)
    findings = list_findings(design, interest, sample)
    weights = sample.weights[design.rows]
    matrix, means = _build_matrix(design.columns, design, weights)
    estimator, fit, instrument_tests = _fit_design(design, matrix, weights, sample)
    caveats = check_dependence(design, fit, findings, sample)

    covariance = build_covariance(fit, sample, design.rows, estimator is not Estimator.POISSON)
    estimate = _ContrastEstimator(fit, covariance)
    units = np.eye(len(design.columns))
    displayed = _list_displayed(design, interest)
    model = Model(
        number,
        estimator,
        design,
        fit,
        covariance.method,
        coefficients={
            column: estimate(units[design.columns.index(column)]) for column in displayed
        },
        findings={finding: estimate(finding.contrast) for finding in findings},
        intercept=None if design.effects else estimate(np.append(-means, 1)),
        instrument_tests=instrument_tests,
        caveats=caveats,
    )
    del estimate, covariance  # On a large sample, the logit needs their memory.
    if estimator is Estimator.LEAST_SQUARES:
        deviations = design.response.values - np.average(design.response.values, weights=weights)
        model.r_squared = float(1 - fit.residuals @ fit.residuals / (weights @ deviations**2))
    _validate_findings(model, sample)
    if estimator is not Estimator.LEAST_SQUARES or not design.response.is_binary:
        return [model]
    try:
        return [model, _estimate_logit(model, matrix, fit, sample)]
    except (SeparationError, IdentificationError) as error:
        model.logit_failure = error.with_traceback(None)
        return [model]


class _ContrastEstimator:
    """Estimates contrasts of a fit's coefficients, each distinct one only once."""

    def __init__(self, fit: Fit, covariance: Covariance) -> None:
        self.fit, self.covariance = fit, covariance
        self.cache: dict[tuple[float, ...], Estimate] = {}

    def __call__(self, contrast: Floats) -> Estimate:
        key, fit = tuple(contrast), self.fit
        if key not in self.cache:
            influence = fit.compute_influence(contrast)
            uncertainty = self.covariance.compute_uncertainty(influence, fit.residuals)
            value = fit.compute_value(contrast)
            self.cache[key] = build_estimate(value, uncertainty)
        return self.cache[key]


def _build_matrix(columns: list[Column], design: Design, weights: Floats) -> tuple[Floats, Floats]:
    """Return the centred columns, followed by the intercept if nothing is absorbed, and the means.

    Centring keeps a column such as the square of a year from costing digits.
    """
    matrix = np.ones((len(weights), len(columns) + (not design.effects)), order="F")
    means, shares = np.empty(len(columns)), weights / weights.sum()
    for index, column in enumerate(columns):
        values = column.compute_values()
        # Rounding in the mean of a constant column would make it look as if it varied.
        means[index] = shares @ values if np.ptp(values) > 1e-14 * abs(values[0]) else np.nan
        matrix[:, index] = 0 if np.isnan(means[index]) else values - means[index]
    return matrix, means


def _list_displayed(design: Design, interest: list[TermKey]) -> list[Column]:
    return [c for c in design.columns if c.term.key in interest or not c.term.has_many_levels]


@contextlib.contextmanager
def _name_collinear_column(columns: list[Column], design: Design) -> Iterator[None]:
    try:
        yield
    except estimators.CollinearColumnError as error:
        raise validation.explain_collinearity(error, columns, design) from None


def _fit_design(
    design: Design, matrix: Floats, weights: Floats, sample: Amostra
) -> tuple[Estimator, Fit, instruments.InstrumentTests | None]:
    response, effects = design.response.values, [effect.codes for effect in design.effects]
    with _name_collinear_column(design.columns, design):
        if sample.request.exposicao is not None:
            return Estimator.POISSON, _fit_poisson(design, matrix, weights, sample), None
        fit = estimators.fit_least_squares(matrix, response, Absorber(effects, weights))
    if not design.instruments:
        return Estimator.LEAST_SQUARES, fit, None
    return Estimator.TWO_STAGE, *_fit_two_stages(design, matrix, fit.absorber, sample)


def _fit_poisson(design: Design, matrix: Floats, weights: Floats, sample: Amostra) -> Fit:
    column, effects = sample.request.exposure_column, [effect.codes for effect in design.effects]
    exposure = read_positive_column(sample.dados, column) if column else np.ones(len(design.rows))
    offset = np.log(exposure[design.rows])
    try:
        with _name_separation():
            validation.validate_no_separation(design, Labels(), is_count=True)
            return estimators.fit_poisson(matrix, design.response.values, offset, weights, effects)
    except SeparationError as error:
        message = _(
            "The Poisson model has no estimate: {reason}. Merge rare categories or drop the term."
        )
        raise SeparationError(message, reason=str(error), **error.values) from None


@contextlib.contextmanager
def _name_separation() -> Iterator[None]:
    try:
        yield
    except estimators.DivergenceError:
        message = _("the predictors determine the response, in all rows or in some of them")
        raise SeparationError(message) from None


def _fit_two_stages(
    design: Design, matrix: Floats, absorber: Absorber, sample: Amostra
) -> tuple[Fit, instruments.InstrumentTests]:
    response, count = design.response.values, len(design.instruments)
    columns = design.instruments + design.columns[1:]
    exogenous, _means = _build_matrix(columns, design, absorber.weights)
    with _name_collinear_column(columns, design):
        first_stage = estimators.fit_least_squares(exogenous, matrix[:, 0], absorber)
    try:
        fit = estimators.fit_second_stage(matrix, response, first_stage)
    except estimators.CollinearColumnError:
        fit = None
    if fit is None or len(design.get_columns(design.terms[0])) > 1:
        message = _("{term} must be a single column that the instruments help to predict.")
        raise IdentificationError(message, term=design.terms[0].name)
    covariance = build_covariance(first_stage, sample, design.rows)
    first_stage_f = instruments.compute_first_stage_f(first_stage, count, covariance)
    if sample.time_index:
        covariance = build_covariance(first_stage, sample, design.rows, residuals=fit.residuals)
    reduced_form = estimators.fit_least_squares(exogenous, response, absorber)
    interval = instruments.invert_anderson_rubin(first_stage, reduced_form, count, covariance)
    return fit, instruments.InstrumentTests(first_stage_f, *interval)


def _validate_findings(model: Model, sample: Amostra) -> None:
    for term in dict.fromkeys(finding.term for finding in model.findings):
        if not any(e.has_error for finding, e in model.findings.items() if finding.term is term):
            raise build_single_cluster_error(term.name, sample)


def _estimate_logit(linear: Model, matrix: Floats, linear_fit: Fit, sample: Amostra) -> Model:
    design, labels = linear.design, Labels(sample.request)
    columns = [column for column in linear.coefficients if has_marginal_effect(column, design)]
    if not columns:
        raise IdentificationError(_("every variable enters more than one term"))
    validation.validate_no_separation(design, labels, is_count=False)
    for effect in design.effects:
        if len(effect.codes) < MIN_LOGIT_ROWS_PER_LEVEL * count_levels(effect.codes):
            message = _("with so few rows in each {term}, it would be biased")
            raise IdentificationError(message, term=labels.format_term(effect))
    if sample.is_large:
        print("    " + _("and its logit…"), flush=True)
    with _name_separation():
        fit = estimators.fit_logit(matrix, design.response.values, linear_fit)
    covariance = build_covariance(fit, sample, design.rows, is_linear=False)
    effects = {}
    for column in columns:
        value, influence = compute_marginal_effect(column, design, fit, linear_fit.absorber.weights)
        scores = covariance.compute_uncertainty(influence, fit.residuals).scores
        # The effect is known as well as its coefficient is, and takes its degrees of freedom.
        unit = np.eye(len(design.columns))[design.columns.index(column)]
        uncertainty = covariance.compute_uncertainty(fit.compute_influence(unit), fit.residuals)
        effects[column] = build_estimate(value, replace(uncertainty, scores=scores))
    findings: dict[Finding, Estimate] = {
        finding: effects[finding.column]
        for finding in linear.findings
        if isinstance(finding, Slope) and finding.column in effects
    }
    return Model(linear.number, Estimator.LOGIT, design, None, covariance.method, effects, findings)
