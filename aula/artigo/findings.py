"""What to report about a term of interest, as a linear contrast of the coefficients."""

import math
import re
from dataclasses import dataclass

import numpy as np

from aula.artigo.arrays import Floats
from aula.artigo.design import Column, Design, Part
from aula.artigo.moderators import Moderators, hold_moderators
from aula.artigo.sample import Amostra
from aula.artigo.terms import Term, TermKey
from aula.artigo.time_index import parse_instants
from aula.artigo.variables import Variable

EVENT_TIME_NAME = re.compile(r"event|relativ", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Finding:
    term: Term
    contrast: Floats  # one weight per column of the design


@dataclass(frozen=True, eq=False)
class Slope(Finding):
    """One coefficient, with the variables that it interacts with held constant."""

    column: Column
    moderators: list[Variable]
    is_interpretable: bool  # False if its variables cannot change while the other terms stay put


@dataclass(frozen=True, eq=False)
class Curve(Finding):
    """The difference between two values of a column that enters through several coefficients."""

    source: str
    low: float
    high: float
    terms: list[Term]


@dataclass(frozen=True, eq=False)
class PeriodMean(Finding):
    """The mean of an event study's coefficients, on one side of the reference period."""

    period: Variable
    slopes: list[Slope]
    is_before: bool


def list_findings(design: Design, interest: list[TermKey], sample: Amostra) -> list[Finding]:
    """Return the findings of each term of interest that the model has, the main one first."""
    findings: list[Finding] = []
    for term in (term for key in interest for term in design.terms if term.key == key):
        if any(isinstance(f, Curve) and term in f.terms for f in findings):
            continue
        if curve := _build_curve(term, design, sample):
            findings.append(curve)
            continue
        moderators = hold_moderators(term, design.terms)
        slopes = [_build_slope(column, design, moderators) for column in design.get_columns(term)]
        findings += [*_build_period_means(term, slopes, design, sample), *slopes]
    return findings


def get_period_index(slope: Slope, period: Variable) -> int:
    return next(part.index or 0 for part in slope.column.parts if part.variable is period)


def find_related_terms(term: Term, design: Design) -> list[Term]:
    """Return the other terms that move when a column of `term` does."""
    columns = _get_numerators(term)
    return [t for t in design.terms if t is not term and columns & _get_numerators(t)]


def _get_numerators(term: Term) -> frozenset[str]:
    return frozenset().union(*(variable.factor.numerator_columns for variable in term.variables))


def _build_curve(term: Term, design: Design, sample: Amostra) -> Curve | None:
    """Compare the first and third quartiles, for a polynomial or a spline in one column."""
    terms = [term, *find_related_terms(term, design)]
    variables = [variable for member in terms for variable in member.variables]
    first, columns = variables[0], variables[0].factor.columns
    is_curve = (
        (len(terms) > 1 or first.is_spline)
        and len(columns) == 1
        and len(variables) == len(terms)
        and not first.two_values
        and first.levels is None
        and all(v.factor.columns == columns and not v.factor.is_difference for v in variables)
    )
    if not is_curve:
        return None
    values = parse_instants(sample.dados[columns[0]]).to_numpy()[design.rows]
    low, high = np.quantile(
        values, [0.25, 0.75], method="inverted_cdf", weights=sample.weights[design.rows]
    )
    if low == high:
        low, high = values.min(), values.max()
    rows = [np.argmax(values == low), np.argmax(values == high)]
    contrast = [np.diff(c.compute_values()[rows])[0] * (c.term in terms) for c in design.columns]
    return Curve(term, np.array(contrast), columns[0], float(low), float(high), terms)


def _build_slope(column: Column, design: Design, moderators: Moderators) -> Slope:
    term, own_parts = column.term, {part.variable.key: part for part in column.parts}
    contrast = [
        math.prod(
            _weigh_part(part, own_parts.get(part.variable.key), moderators) for part in other.parts
        )
        if term.key <= other.term.key
        else 0.0
        for other in design.columns
    ]
    all_variables = {v.key: v for other in design.terms for v in other.variables}.values()
    is_interpretable = any(part.is_contrast for part in column.parts) and not any(
        variable.key != other.key
        and variable.factor.numerator_columns & other.factor.numerator_columns
        # A threshold such as I(x >= 0) measures a jump, with x itself unchanged.
        and not (variable.two_values and not variable.factor.is_column)
        for variable in term.variables
        for other in all_variables
    )
    return Slope(term, np.array(contrast), column, moderators.anchors, is_interpretable)


def _weigh_part(part: Part, own: Part | None, moderators: Moderators) -> float:
    """Return how `part` changes with the reported comparison or, without one, its held value."""
    variable = part.variable
    if variable.levels is None:
        return 1.0 if own else moderators.values[variable.key][part.index or 0]
    by_level = Part(
        Variable(variable.factor, np.arange(variable.level_count), variable.levels),
        part.index,
        part.is_contrast,
    ).compute_values()
    coded = own.variable if own else variable
    baseline = by_level.mean() if coded.factor.is_sum_coded else by_level[coded.reference_index]
    return by_level[own.index or 0] - baseline * own.is_contrast if own else baseline


def _build_period_means(
    term: Term, slopes: list[Slope], design: Design, sample: Amostra
) -> list[PeriodMean]:
    """If `term` is an event study, summarise the periods after its reference and those before."""
    periods = [variable for variable in term.variables if variable.level_count > 2]
    if len(periods) != 1 or not all(part.is_contrast for part in slopes[0].column.parts):
        return []
    (period,) = periods
    if not _is_event_period(period, term, design, sample):
        return []
    before = [s for s in slopes if get_period_index(s, period) < period.reference_index]
    after = slopes[len(before) :]
    # With the first period as reference, nothing says which periods follow the event.
    sides = [(after if before else after[-1:], False), (before, True)]
    return [
        PeriodMean(term, np.mean([s.contrast for s in side], axis=0), period, side, is_before)
        for side, is_before in sides
        if side
    ]


def _is_event_period(period: Variable, term: Term, design: Design, sample: Amostra) -> bool:
    name = period.factor.name
    if not period.is_chronological or period.factor.is_sum_coded:
        return False
    if period.has_negative_levels or EVENT_TIME_NAME.search(name):
        return True
    is_absorbed = any(effect.key == {period.key} for effect in design.effects)
    is_time = sample.is_time_name(name)
    return len(term.variables) > 1 and (is_time or is_absorbed and len(design.effects) > 1)
