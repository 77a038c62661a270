"""Put into words what changes in a predictor, and what that is associated with in the response."""

import math
from dataclasses import dataclass

import numpy as np

from aula._i18n import _
from aula.artigo.design import Part
from aula.artigo.inference import Estimate, exponentiate
from aula.artigo.labels import quote_label
from aula.artigo.moderators import get_held_value
from aula.artigo.number_format import build_number, numero
from aula.artigo.results import Resultado
from aula.artigo.variables import Variable
from aula.formato import br, curto

# In an interaction, two steps of 1% would multiply into a number too small to read.
PERCENT_STEP, INTERACTION_PERCENT_STEP = 1, 10
MAX_DEVIATION_FOR_UNIT_STEP = 1000


@dataclass(frozen=True)
class Step:
    text: str
    size: float  # in the units of the design's column


def describe_step(part: Part, result: Resultado, is_interaction: bool) -> Step:
    variable, labels = part.variable, result.labels
    factor, label = variable.factor, quote_label(labels.format_factor(variable.factor))
    argument = quote_label(labels.get_label(factor.argument))
    if variable.levels:
        level = quote_label(variable.levels[part.index or 0])
        if factor.is_sum_coded:
            message = _(
                "having {label} equal to {level}, against the simple mean of the categories,"
            )
            return Step(message.format(label=label, level=level), 1)
        reference = quote_label(variable.levels[variable.reference_index])
        return Step(describe_change(label, reference, level), 1)
    if variable.two_values:
        low, high = variable.two_values
        return Step(describe_change(label, format_value(low), format_value(high)), high - low)
    if factor.log_base and factor.is_difference:
        message = _("having a growth rate of {label} one percentage point higher")
        return Step(message.format(label=argument), 0.01 / math.log(factor.log_base))
    if factor.log_base:
        percent = INTERACTION_PERCENT_STEP if is_interaction else PERCENT_STEP
        text = _("having a value of {label} {percent} higher").format(
            label=argument, percent=f"{percent}%"
        )
        return Step(text, math.log(1 + percent / 100, factor.log_base))
    size = _choose_step(variable)
    amount = _("one unit") if size == 1 else br(size, max(0, -round(math.log10(size))))
    unit = labels.get_unit(factor.argument)
    if unit is None and factor.name == result.amostra.date_column:
        unit = _("years")
    if factor.is_difference:
        message = _("having {amount} more in the change in {label}")
    else:
        message = _("having {amount} more in {label}")
    text = message.format(amount=amount, label=argument if factor.is_difference else label)
    return Step(f"{text} ({unit})" if unit else text, size)


def describe_change(label: str, low: str, high: str) -> str:
    message = _("having {label} equal to {high}, instead of {low},")
    return message.format(label=label, high=high, low=low)


def describe_condition(variable: Variable, result: Resultado, index: int | None = None) -> str:
    """Say where a moderator is held or, with `index`, which of its levels applies."""
    label = quote_label(result.labels.format_factor(variable.factor))
    if variable.is_spline or (variable.factor.is_sum_coded and index is None):
        return _("averaged over {label}").format(label=label)
    if variable.levels:
        value = quote_label(variable.levels[variable.reference_index if index is None else index])
    elif (held := get_held_value(variable)) and not variable.two_values:
        value = numero(held, variable.values.std())
        return _("with {label} at its mean ({value})").format(label=label, value=value)
    else:
        value = format_value(held)
    return _("with {label} equal to {value}").format(label=label, value=value)


def describe_difference(estimate: Estimate, size: float, result: Resultado, interval: str) -> str:
    amount = describe_amount(estimate, size, result, interval)
    is_ratio = result.main_model.is_poisson
    message = _("a rate ratio of {amount}") if is_ratio else _("a difference of {amount}")
    return message.format(amount=amount)


def describe_amount(estimate: Estimate, size: float, result: Resultado, interval: str) -> str:
    """Write `size` times `estimate` in the response's terms; `interval` names its interval."""
    response, labels = result.main_model.design.response, result.labels
    factor, label, suffix = response.factor, result.resposta, ""
    values = size * np.array([estimate.value, estimate.lower, estimate.upper])
    error = size * estimate.standard_error
    if result.main_model.is_poisson:
        message, values = _("{value} for {label}"), exponentiate(values)
        error = values[0] * min(error, 1)
    elif response.is_binary:
        message = _("{value} percentage points in the probability of {label}")
        values, error = 100 * values, 100 * error
    elif factor.log_base:
        label, scale = labels.get_label(factor.argument), math.log(factor.log_base)
        error *= 100 * scale
        if factor.is_difference:
            message = _("{value} percentage points in the growth rate of {label}")
            values *= 100 * scale
        else:
            message, suffix = _("{value} in {label}"), "%"
            values = 100 * (exponentiate(scale * values) - 1)
    elif factor.is_difference:
        message = _("{value} {unit} in the change in {label}")
        label = labels.get_label(factor.argument)
    else:
        message = _("{value} {unit} in {label}")
    # An end of the interval is never rounded onto the value that means no association.
    error = min([error, *(10 * abs(end - result.nulo) for end in values[1:] if end != result.nulo)])
    value, lower, upper = (f"{build_number(number, error, 2)}{suffix}" for number in values)
    unit = labels.get_unit(factor.argument) or _("units")
    text = message.format(value=value, unit=unit, label=quote_label(label))
    if not math.isfinite(estimate.lower):
        return text
    return _("{text} ({interval}: from {lower} to {upper})").format(
        text=text, interval=interval, lower=lower, upper=upper
    )


def format_value(value: float) -> str:
    """A year has no thousands separator."""
    return f"{value:z.0f}" if float(value).is_integer() and abs(value) < 10_000 else curto(value)


def _choose_step(variable: Variable) -> float:
    """One unit or, if that is out of scale with the data, a power of ten below their deviation."""
    deviation = variable.values.std()
    if np.ptp(variable.values) > 1 and deviation < MAX_DEVIATION_FOR_UNIT_STEP:
        return 1
    return float(10 ** np.floor(np.log10(deviation)))
