"""The draft of the results paragraph, built from the structure of each term."""

import itertools
import math
from collections.abc import Iterator

from aula._i18n import _, ngettext
from aula.artigo import notes
from aula.artigo.comparisons import (
    describe_amount,
    describe_change,
    describe_condition,
    describe_difference,
    describe_step,
    format_value,
)
from aula.artigo.findings import Curve, Finding, PeriodMean, Slope, get_period_index
from aula.artigo.inference import CONFIDENCE_LABEL, Estimate
from aula.artigo.labels import join_words, quote_label
from aula.artigo.number_format import build_number
from aula.artigo.results import Resultado
from aula.formato import br

MAX_SENTENCES_PER_TERM = 5


def paragrafo(resultado: Resultado) -> str:
    """Report the main model's terms of interest, in the units of the data."""
    model = resultado.main_model
    sentences = [_describe_controls(resultado)]
    findings = [f for f in model.list_headline_findings() if model.findings[f].has_error]
    for _term, group in itertools.groupby(findings, lambda finding: finding.term):
        sentences += _describe_term(list(group), resultado)
    if model.instrument_tests:
        sentences.append(_describe_first_stage(resultado))
    sentences += [
        notes.describe_recoding(resultado, model.design.response),
        notes.describe_sample(resultado),
        *notes.describe_dropped_rows(model),
        notes.describe_method(resultado, model),
    ]
    return " ".join(text[0].upper() + text[1:] for text in sentences if text)


def _describe_controls(result: Resultado) -> str:
    model, labels = result.main_model, result.labels
    reported = {variable.key for finding in model.findings for variable in finding.term.variables}
    for finding in model.findings:
        if isinstance(finding, Curve):
            reported |= {term.variables[0].key for term in finding.terms}
    names: dict[tuple[str, ...] | str, str] = {}
    for term in model.design.terms:
        if reported.isdisjoint(term.key):
            variable, *others = term.variables
            columns = variable.factor.columns
            name = labels.get_label(columns[0]) if variable.is_spline else labels.format_term(term)
            # The powers and the spline of one column are a single control.
            is_function = len(columns) == 1 and not (others or variable.levels)
            names.setdefault(columns if is_function else term.name, name)
    controls = list(map(quote_label, names.values()))
    effects = [quote_label(labels.format_term(effect)) for effect in model.design.effects]
    if controls and effects:
        message = _("The main model controls for {controls}, with fixed effects for {effects}.")
        return message.format(controls=join_words(controls), effects=join_words(effects))
    if controls:
        return _("The main model controls for {controls}.").format(controls=join_words(controls))
    if effects:
        return _("The main model has fixed effects for {effects}.").format(
            effects=join_words(effects)
        )
    return _("The main model has no other controls.")


def _describe_term(findings: list[Finding], result: Resultado) -> Iterator[str]:
    model = result.main_model
    if len(findings) > MAX_SENTENCES_PER_TERM:
        label = quote_label(result.labels.format_term(findings[0].term))
        message = _(
            "The table gives the {count} coefficients of {label}; these are the lowest and the "
            "highest, and their intervals do not allow for that choice."
        )
        yield message.format(count=len(model.design.get_columns(findings[0].term)), label=label)
        findings = sorted(findings, key=lambda finding: model.findings[finding].value)
        findings = [findings[0], findings[-1]]
    for finding in findings:
        estimate = model.report_finding(finding)
        if isinstance(finding, PeriodMean):
            yield _describe_periods(finding, estimate, result)
        elif isinstance(finding, Curve):
            yield _describe_curve(finding, estimate, result)
        elif isinstance(finding, Slope):
            yield _describe_slope(finding, estimate, result)
        is_placebo = isinstance(finding, PeriodMean) and finding.is_before
        if not is_placebo:
            yield _qualify_interval(estimate, result)
    if isinstance(findings[-1], PeriodMean) and findings[-1].is_before:
        slopes = [model.findings[slope] for slope in findings[-1].slopes]
        count = sum(e.lower > 0 or e.upper < 0 for e in slopes)
        message = ngettext(
            "Of the earlier periods, {count} differs clearly from the reference.",
            "Of the earlier periods, {count} differ clearly from the reference.",
            count,
        )
        none = _("No earlier period differs clearly from the reference.")
        yield message.format(count=count) if count else none


def _describe_slope(slope: Slope, estimate: Estimate, result: Resultado) -> str:
    interval = _name_interval(slope, result)
    if not slope.is_interpretable:
        return _describe_coefficient(slope, result)
    parts = [part for part in slope.column.parts if part.is_contrast]
    steps = [describe_step(part, result, len(parts) > 1) for part in parts]
    size = math.prod(step.size for step in steps)
    if len(steps) == 1:
        message = _("{steps} is associated with {difference}.")
    elif len(steps) > 2:
        message = _(
            "Together, {steps} is associated with {difference}, "
            "beyond what goes with those changes taken separately or in smaller sets."
        )
    elif result.main_model.is_poisson:
        message = _(
            "The ratio of rate ratios is {amount}: "
            "it multiplies the ratio associated with {first} on {last}."
        )
    elif all(part.variable.two_values or part.variable.levels for part in parts):
        message = _(
            "The difference in differences is {amount}: "
            "it is how much the difference associated with {first} changes on {last}."
        )
    else:
        message = _(
            "The interaction is {amount}: "
            "it is how much the difference associated with {first} changes on {last}."
        )
    sentence = message.format(
        steps=join_words(step.text for step in steps),
        first=steps[0].text,
        last=steps[-1].text.rstrip(","),
        amount=describe_amount(estimate, size, result, interval),
        difference=describe_difference(estimate, size, result, interval),
    )
    return _add_conditions(sentence, slope, result)


def _add_conditions(sentence: str, slope: Slope, result: Resultado) -> str:
    levels = [part for part in slope.column.parts if not part.is_contrast]
    conditions = [describe_condition(part.variable, result, part.index) for part in levels]
    conditions += [describe_condition(variable, result) for variable in slope.moderators]
    if not conditions:
        return sentence
    return f"{join_words(conditions)}, {sentence[0].lower()}{sentence[1:]}"


def _describe_coefficient(slope: Slope, result: Resultado) -> str:
    model = result.main_model
    is_instrumented = model.is_instrumented(slope)
    estimate = model.report_finding(slope) if is_instrumented else model.coefficients[slope.column]
    value, lower, upper = (
        build_number(number, estimate.standard_error, 2)
        for number in (estimate.value, estimate.lower, estimate.upper)
    )
    return _(
        "The coefficient of {label} is {value} ({interval}: from {lower} to {upper}). "
        "Its variables also enter other terms, so it should not be read on its own."
    ).format(
        label=quote_label(result.labels.format_column(slope.column)),
        value=value,
        interval=_name_interval(slope, result),
        lower=lower,
        upper=upper,
    )


def _describe_curve(curve: Curve, estimate: Estimate, result: Resultado) -> str:
    label = quote_label(result.labels.get_label(curve.source))
    return _(
        "The association with {label} follows a curve, so it depends on where it is measured. "
        "Across the middle of the data, {steps} is associated with {difference}."
    ).format(
        label=label,
        steps=describe_change(label, format_value(curve.low), format_value(curve.high)),
        difference=describe_difference(estimate, 1, result, _name_interval(curve, result)),
    )


def _describe_periods(mean: PeriodMean, estimate: Estimate, result: Resultado) -> str:
    period, slope = mean.period, mean.slopes[0]
    levels = period.levels or []
    first, last = (levels[get_period_index(s, period)] for s in (slope, mean.slopes[-1]))
    if first == last:
        span = _("with {label} equal to {first}")
    else:
        span = _("on average over {label} from {first} to {last}")
    parts = [part for part in slope.column.parts if part.variable is not period]
    steps = [describe_step(part, result, False) for part in parts]
    size = math.prod(step.size for step in steps)
    if steps:
        message = _("{span}, and relative to {reference}, {steps} is associated with {difference}.")
    else:
        message = _("{span}, and relative to {reference}, there is {difference}.")
    sentence = message.format(
        span=span.format(
            label=quote_label(result.labels.format_factor(period.factor)), first=first, last=last
        ),
        reference=levels[period.reference_index],
        steps=join_words(step.text for step in steps) if steps else "",
        difference=describe_difference(estimate, size, result, _name_interval(mean, result)),
    )
    return _add_conditions(sentence, slope, result)


def _name_interval(finding: Finding, result: Resultado) -> str:
    if result.main_model.is_instrumented(finding):
        return _("{confidence} Anderson–Rubin interval").format(confidence=CONFIDENCE_LABEL)
    return _("{confidence} confidence interval").format(confidence=CONFIDENCE_LABEL)


def _qualify_interval(estimate: Estimate, result: Resultado) -> str:
    if math.isnan(estimate.lower):
        return _(
            "The Anderson–Rubin interval is empty: the instruments point to different values, "
            "and the estimate should not be interpreted."
        )
    if math.isinf(estimate.lower):
        return _(
            "The Anderson–Rubin interval is unbounded: the instrument is too weak, "
            "and the estimate should not be interpreted."
        )
    if not estimate.lower <= 0 <= estimate.upper:
        return ""
    if result.main_model.is_poisson:
        return _("The interval includes one: the data do not settle the direction.")
    return _("The interval includes zero: the data do not settle the sign of the association.")


def _describe_first_stage(result: Resultado) -> str:
    model = result.main_model
    assert model.instrument_tests
    return _(
        "The estimate is by two-stage least squares, with {endogenous} instrumented by "
        "{instruments} (robust first-stage F of {statistic}). It measures an effect only if the "
        "instruments are unrelated to whatever else determines the response."
    ).format(
        endogenous=quote_label(result.labels.format_term(model.design.terms[0])),
        instruments=notes.list_instruments(result, model),
        statistic=br(model.instrument_tests.first_stage_f, 1),
    )
