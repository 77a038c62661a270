"""Reject a formula in which the coefficient of interest does not mean what it appears to."""

import itertools

import numpy as np

from aula._i18n import _
from aula.artigo.design import Design, is_absorbed
from aula.artigo.errors import CodeError, InterestError
from aula.artigo.terms import Term, TermKey
from aula.artigo.variables import Variable

PROBE_ROW_COUNT = 2000
MIN_PRODUCT_CORRELATION = 1 - 1e-9


def validate_interpretation(design: Design, interest: list[TermKey]) -> None:
    for term in (term for term in design.terms if term.key in interest):
        for variable in term.variables:
            _validate_event_time(variable)
        if len(term.variables) == 1:
            _validate_no_hidden_product(term.variables[0], design)
        elif any(variable.is_spline for variable in term.variables):
            message = _(
                "{term} combines a spline with other variables, and no one number sums it up. "
                "Choose another term in INTERESSE."
            )
            raise InterestError(message, term=term.name)
        else:
            _validate_lower_terms(term, design)


def _validate_lower_terms(term: Term, design: Design) -> None:
    """Without them, the coefficient of an interaction also takes up what they would explain."""
    keys = {other.key for other in design.terms}
    indicators = [t for t in design.terms if t.is_categorical and not term.key <= t.key]
    compared = [part.variable for part in design.get_columns(term)[0].parts if part.is_contrast]
    for variable in compared if len(compared) > 1 else ():
        rest = Term(tuple(other for other in term.variables if other is not variable))
        if rest.key not in keys and not is_absorbed(rest.variables, design.effects + indicators):
            message = _(
                "{term} measures an interaction only if {missing} is in the model too. Write * "
                "instead of the colon, or add the fixed effects that contain it. To use the "
                "product as one variable, put it inside I()."
            )
            raise InterestError(message, term=term.name, missing=rest.name)


def _validate_event_time(variable: Variable) -> None:
    if not variable.has_negative_levels or variable.level_count < 4:
        return
    levels = np.array(variable.levels)
    gaps = np.diff(levels)
    if gaps.max() > 2 * (np.ptp(levels) - gaps.max()):
        message = _(
            "In {term}, the period {value} lies far from the others. If it marks the units that "
            "were never treated, give them the reference period in the table, such as -1."
        )
        value = levels[0 if gaps.argmax() == 0 else -1].item()
        raise CodeError(message, term=variable.factor.name, value=value)


def _validate_no_hidden_product(variable: Variable, design: Design) -> None:
    """A square or a product computed beforehand would be taken for an unrelated control."""
    stride = len(variable.values) // PROBE_ROW_COUNT + 1
    singles = [term.variables[0] for term in design.terms if len(term.variables) == 1]
    plain = [v for v in singles if not (v.is_spline or v.level_count > 2)]
    if variable not in plain:
        return
    for candidate, other in itertools.product(plain, plain):
        is_declared = candidate.factor.numerator_columns & variable.factor.numerator_columns
        if is_declared or candidate is other:
            continue
        pair = candidate.values[::stride], (variable.values[::stride] * other.values[::stride])
        if min(map(np.ptp, pair)) > 0 and abs(np.corrcoef(pair)[0, 1]) > MIN_PRODUCT_CORRELATION:
            name, control = variable.factor.name, candidate.factor.name
            suggestion = f"I({name}**2)" if other is variable else f"{name}:{other.factor.name}"
            message = _(
                "{term} cannot change while {control} is held constant, because that column is "
                "{suggestion}. Write it that way in the formula, or name it in INTERESSE."
            )
            raise InterestError(message, term=name, control=control, suggestion=suggestion)
