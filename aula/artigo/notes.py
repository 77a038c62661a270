"""The sentences about the sample and the method, for the tables' notes and for the paragraph."""

from collections.abc import Iterator

import numpy as np

from aula._i18n import _, ngettext
from aula.artigo.covariance.base import Method
from aula.artigo.covariance.conventional import count_newey_west_lags
from aula.artigo.covariance.survey import count_design
from aula.artigo.dependence import Caveat
from aula.artigo.inference import CONFIDENCE_LABEL
from aula.artigo.labels import join_words, quote_label
from aula.artigo.model import Model
from aula.artigo.response import Response
from aula.artigo.results import Resultado
from aula.artigo.variables import MAX_LISTED_LEVELS
from aula.formato import br

FEW_CLUSTERS = 40


def write_descriptive_notes(result: Resultado) -> list[str]:
    sentences = [describe_sample(result)]
    if column := result.amostra.request.pesos:
        message = _(
            "Only the last column is weighted, by {label}; in the others, each row counts once."
        )
        sentences.append(message.format(label=_quote_column(result, column)))
    return [_write_source(result), _write_note(sentences)]


def write_regression_notes(result: Resultado) -> list[str]:
    models, main = result.models, result.main_model
    if main.is_poisson:
        layout = _("Rate ratios, with their {confidence} intervals in brackets.")
    else:
        layout = _("Standard errors in parentheses; {confidence} intervals in brackets.")
    notes = [
        _write_source(result),
        _write_note([layout.format(confidence=CONFIDENCE_LABEL), describe_method(result, main)]),
        describe_sample(result) if len(result.amostra.dados) < result.amostra.total else "",
        *_describe_references(result),
        *(describe_recoding(result, model.design.response) for model in models),
    ]
    if any(model.design.response.is_binary and model.r_squared is not None for model in models):
        notes.append(_("LPM: linear probability model."))
    if any(model.is_logit for model in models):
        message = _("Logit: average marginal effects, omitted for variables in more than one term.")
        notes.append(message)
    for model in models:
        if not model.is_logit and (sentences := " ".join(_describe_model(result, model))):
            notes.append(_("Model ({number}): {text}").format(number=model.number, text=sentences))
    if any(not e.has_error for m in models for e in [*m.coefficients.values(), m.intercept] if e):
        notes.append(_("A dash marks a coefficient that rests on one group or one row alone."))
    return list(dict.fromkeys(filter(None, notes)))


def describe_sample(result: Resultado) -> str:
    sample = result.amostra
    used, lost = len(sample.dados), sample.total - len(sample.dados)
    if not lost:
        return _("The sample has {count} observations.").format(count=br(used, 0))
    causes = [
        _("{count} without {label}").format(count=br(count, 0), label=_quote_column(result, name))
        for name, count in sample.ausentes.items()
    ]
    if sample.no_previous_count:
        message = _("{count} without the previous period")
        causes.append(message.format(count=br(sample.no_previous_count, 0)))
    message = ngettext(
        "The sample has {count} of {total} observations; {lost} was left out ({causes}).",
        "The sample has {count} of {total} observations; {lost} were left out ({causes}).",
        lost,
    )
    counts = {"count": br(used, 0), "total": br(sample.total, 0), "lost": br(lost, 0)}
    return message.format(causes="; ".join(causes), **counts)


def describe_dropped_rows(model: Model) -> Iterator[str]:
    if count := model.design.singleton_count:
        yield ngettext(
            "{count} observation, alone in its fixed effect, was dropped.",
            "{count} observations, each alone in its fixed effect, were dropped.",
            count,
        ).format(count=br(count, 0))
    if count := model.design.all_zero_count:
        message = _("{count} observations were dropped because their fixed effect has no events.")
        yield message.format(count=br(count, 0))
    if not model.design.rows.all():
        yield _("That leaves {count}.").format(count=br(len(model.design.response.values), 0))


def describe_recoding(result: Resultado, response: Response) -> str:
    if len(response.zeros) < 2:
        return ""
    zeros = "; ".join(map(str, response.zeros))
    if len(response.zeros) > 2 * MAX_LISTED_LEVELS:
        zeros = _("all the other {count} values").format(count=br(len(response.zeros), 0))
    label = quote_label(result.labels.format_response(response))
    return _("In {label}, these count as zero: {zeros}.").format(label=label, zeros=zeros)


def describe_method(result: Resultado, model: Model) -> str:
    """Name the standard errors and the weights, which every model of a request shares."""
    request = result.amostra.request
    sentences = [_describe_errors(result, model)]
    if request.pesos:
        sentences.append(
            _("Weighted by {label}.").format(label=_quote_column(result, request.pesos))
        )
    if request.exposure_column:
        label = _quote_column(result, request.exposure_column)
        sentences.append(_("Poisson regression, with {label} as exposure.").format(label=label))
    elif model.is_poisson:
        sentences.append(_("Poisson regression, with the same exposure in every row."))
    caveats = {
        Caveat.SINGLE_CLUSTER: _(
            "One side of the comparison has a single group: the standard error is not reliable."
        ),
        Caveat.SHORT_SERIES: _("The series is too short for the standard error to be reliable."),
        Caveat.SPURIOUS_REGRESSION: _(
            "The series have trends or unit roots: the association may be spurious."
        ),
    }
    found = set().union(*(other.caveats for other in result.models))
    return " ".join([*sentences, *(text for caveat, text in caveats.items() if caveat in found)])


def _describe_errors(result: Resultado, model: Model) -> str:
    sample, group = result.amostra, result.amostra.request.grupo
    if sample.clusters is not None and sample.cluster_strata is not None:
        return _describe_survey(result, *count_design(sample.clusters, sample.cluster_strata))
    cluster_count = 0 if sample.clusters is None else len(np.unique(sample.clusters))
    text = {
        Method.HC3: _("Robust errors (HC3), with effective degrees of freedom."),
        Method.CLUSTER_JACKKNIFE: _(
            "Errors clustered by {group} ({count} groups), by the jackknife (CR3), "
            "with effective degrees of freedom."
        ),
        Method.AUTOREGRESSIVE: _(
            "Errors robust to autocorrelation, from a bias-corrected autoregression of the "
            "residuals, with effective degrees of freedom."
        ),
        Method.HC1: _("Conventional robust errors (HC1)."),
        Method.CLUSTER: _("Conventional errors clustered by {group} (CR1, {count} groups)."),
        Method.NEWEY_WEST: _("Newey–West errors ({lag_count} lags)."),
    }[model.method].format(
        group=_quote_column(result, group or ""),
        count=br(cluster_count, 0),
        lag_count=count_newey_west_lags(len(model.design.response.values)),
    )
    if model.method is Method.CLUSTER and cluster_count < FEW_CLUSTERS:
        text += " " + _("With few groups, the intervals may be too narrow.")
    return text


def _describe_survey(result: Resultado, unit_count: int, stratum_count: int, lonely: int) -> str:
    request = result.amostra.request
    text = _(
        "Design-based errors, by Taylor linearisation, with {stratum_count} strata ({stratum}) "
        "and {unit_count} sampling units ({unit})."
    ).format(
        stratum_count=br(stratum_count, 0),
        stratum=_quote_column(result, request.estrato or ""),
        unit_count=br(unit_count, 0),
        unit=_quote_column(result, request.grupo) if request.grupo else _("the rows themselves"),
    )
    if lonely:
        message = _("Strata with a single unit, centred at the overall mean: {count}.")
        text += " " + message.format(count=br(lonely, 0))
    return text


def _describe_references(result: Resultado) -> Iterator[str]:
    references: dict[str, None] = {}
    has_deviations = False
    for part in (p for model in result.models for c in model.coefficients for p in c.parts):
        variable = part.variable
        if variable.levels and part.is_contrast:
            has_deviations |= variable.factor.is_sum_coded
            if not variable.factor.is_sum_coded:
                references[result.labels.format_level(variable, variable.reference_index)] = None
    if references:
        yield _("Reference categories: {references}.").format(references="; ".join(references))
    if has_deviations:
        yield _("Against the mean: the difference from the simple mean of all the categories.")


def _describe_model(result: Resultado, model: Model) -> Iterator[str]:
    labels, design = result.labels, model.design
    if design.instruments:
        yield _(
            "Two-stage least squares, with {endogenous} instrumented by {instruments}; "
            "its interval is Anderson–Rubin's, and the first-stage F is robust."
        ).format(
            endogenous=quote_label(labels.format_term(design.terms[0])),
            instruments=list_instruments(result, model),
        )
    yield from describe_dropped_rows(model)
    if design.redundant_terms:
        terms = join_words(quote_label(labels.format_term(t)) for t in design.redundant_terms)
        yield _("The fixed effects absorb {terms}.").format(terms=terms)
    if model.logit_failure:
        yield _("The logit is omitted: {reason}.").format(reason=model.logit_failure)


def list_instruments(result: Resultado, model: Model) -> str:
    names = dict.fromkeys(result.labels.format_term(c.term) for c in model.design.instruments)
    return join_words(map(quote_label, names))


def _write_note(sentences: list[str]) -> str:
    text = " ".join(sentences)
    return _("Note: {text}").format(text=text[0].lower() + text[1:])


def _write_source(result: Resultado) -> str:
    return _("Source: {source}.").format(source=result.amostra.request.fonte.rstrip("."))


def _quote_column(result: Resultado, name: str) -> str:
    return quote_label(result.labels.get_label(name))
