"""Split a specification into absorbed effects and the columns of a design matrix."""

import itertools
import math
from dataclasses import dataclass, replace

import numpy as np

from aula._i18n import _
from aula.artigo.arrays import Floats, Mask, count_levels, is_constant_within, sum_by_group
from aula.artigo.errors import DataError, IdentificationError, LimitError
from aula.artigo.response import Response
from aula.artigo.sample import Amostra
from aula.artigo.terms import Specification, Term, TermKey
from aula.artigo.variables import Variable

MAX_COLUMN_COUNT = 1000
MAX_CELL_COUNT = 50_000_000
# The effects other than the largest are solved as one dense system.
MAX_SECONDARY_LEVEL_COUNT = 6000


@dataclass(frozen=True)
class Part:
    """What one variable contributes to a column."""

    variable: Variable
    index: int | None = None  # the level, or the column of a spline
    is_contrast: bool = True  # False if every level has a column, so none is a reference

    def compute_values(self) -> Floats:
        variable = self.variable
        if variable.levels is None:
            return variable.values if self.index is None else variable.values[:, self.index]
        indicator = (variable.values == self.index).astype(float)
        if self.is_contrast and variable.factor.is_sum_coded:
            indicator -= variable.values == variable.reference_index
        return indicator


@dataclass(frozen=True)
class Column:
    term: Term
    parts: tuple[Part, ...]

    def compute_values(self) -> Floats:
        first, *others = (part.compute_values() for part in self.parts)
        return math.prod(others, start=first)


@dataclass(frozen=True, eq=False)
class Design:
    """One model on its own rows. The endogenous column, if any, is the first."""

    response: Response
    terms: list[Term]
    columns: list[Column]
    effects: list[Term]
    instruments: list[Column]
    redundant_terms: list[Term]  # parts of an interaction that the effects already contain
    rows: Mask  # of the sample
    singleton_count: int
    all_zero_count: int  # rows of a count model in groups that have no event

    def get_columns(self, term: Term) -> list[Column]:
        return [column for column in self.columns if column.term is term]


def build_design(specification: Specification, interest: list[TermKey], sample: Amostra) -> Design:
    absorbed = _select_absorbed(specification, interest, sample)
    effects = list({term.key: term for term in absorbed + specification.effects}.values())
    terms = [term for term in specification.predictors if term not in absorbed]
    instruments, response = specification.instruments, specification.response
    _validate_effect_sizes(effects)

    rows, all_zero_count = _select_rows(effects, response, sample.request.exposicao is not None)
    if not rows.all():
        selected = {v: v.select_rows(rows) for v in specification.variables}
        effects, terms, instruments = (
            [Term(tuple(selected[v] for v in term.variables)) for term in group]
            for group in (effects, terms, instruments)
        )
        response = replace(response, values=response.values[rows])

    redundant = [
        term
        for term in terms
        if term.key not in interest
        and any(term.key < other.key for other in terms)
        and is_absorbed(term.variables, effects)
    ]
    keys = {term.key for term in terms + instruments}
    terms = [term for term in terms if term not in redundant]
    columns, instrument_columns = (
        [column for term in group for column in _build_columns(term, keys, effects)]
        for group in (terms, instruments)
    )
    row_count = int(rows.sum())
    _validate_matrix_size(row_count, len(columns) + len(instrument_columns))
    singleton_count = len(rows) - row_count - all_zero_count
    return Design(
        response, terms, columns, effects, instrument_columns, redundant,
        rows, singleton_count, all_zero_count,
    )  # fmt: skip


def _select_absorbed(
    specification: Specification, interest: list[TermKey], sample: Amostra
) -> list[Term]:
    """The categorical predictors that are controls with too many levels to show."""
    exogenous = specification.predictors[bool(specification.instruments) :]
    candidates = [
        term
        for term in exogenous
        if term.is_categorical
        and term.key not in interest
        # Absorbing an interaction would also absorb the terms that it contains.
        and not any(key < term.key for key in interest)
    ]
    group_key = {(sample.request.grupo, True)}
    absorbed = [t for t in candidates if t.has_many_levels or t.key == group_key]
    if not absorbed and not specification.effects:
        return []
    # The periods of a short panel go with its units, as do the parts of an absorbed interaction.
    return [
        term
        for term in candidates
        if any(term.key <= other.key for other in absorbed + specification.effects)
        or (len(term.variables) == 1 and sample.is_time_name(term.name))
    ]


def _select_rows(effects: list[Term], response: Response, is_count: bool) -> tuple[Mask, int]:
    """Drop, until none is left, the rows that their own fixed effect would fit exactly."""
    rows = np.ones(len(response.values), bool)
    all_zero_count = 0
    while True:
        previous_count = rows.sum()
        for codes in (effect.codes for effect in effects):
            if (is_singleton := np.bincount(codes, rows) == 1).any():
                rows &= ~is_singleton[codes]
            if is_count:
                is_all_zero = rows & (sum_by_group(codes, response.values * rows) == 0)[codes]
                all_zero_count += int(is_all_zero.sum())
                rows &= ~is_all_zero
        if not rows.any():
            message = _("The fixed effects {terms} leave no group with rows to compare.")
            raise IdentificationError(message, terms=[effect.name for effect in effects])
        if rows.sum() == previous_count:
            return rows, all_zero_count


def is_absorbed(variables: tuple[Variable, ...], effects: list[Term]) -> bool:
    return not any(variable.is_spline for variable in variables) and any(
        all(is_constant_within(variable.values, effect.codes) for variable in variables)
        for effect in effects
    )


def _build_columns(term: Term, keys: set[TermKey], effects: list[Term]) -> list[Column]:
    """A categorical variable drops its reference if the rest of the term is in the model."""
    choices = []
    for variable in term.variables:
        if variable.is_spline:
            choices.append([Part(variable, index) for index in range(variable.values.shape[1])])
        elif variable.levels is None:
            choices.append([Part(variable)])
        elif variable.level_count < 2:
            raise DataError(_("{term} is constant in the rows used."), term=variable.factor.name)
        else:
            rest = tuple(other for other in term.variables if other is not variable)
            is_contrast = not rest or Term(rest).key in keys or is_absorbed(rest, effects)
            indices = range(variable.level_count)
            kept = [i for i in indices if not is_contrast or i != variable.reference_index]
            choices.append([Part(variable, index, is_contrast) for index in kept])
    _validate_matrix_size(len(term.variables[0].values), math.prod(map(len, choices)))
    columns = [Column(term, parts) for parts in itertools.product(*choices)]
    # Indicators of every cell would add up to the intercept.
    return columns if any(part.is_contrast for part in columns[0].parts) else columns[1:]


def _validate_matrix_size(row_count: int, column_count: int) -> None:
    limit = min(MAX_COLUMN_COUNT, MAX_CELL_COUNT // row_count)
    if column_count > limit:
        message = _(
            "The model has {count} columns; with these rows the limit is {limit}. Move "
            "categorical controls after a bar, as in y ~ x | mun, where they need no columns."
        )
        raise LimitError(message, count=column_count, limit=limit)


def _validate_effect_sizes(effects: list[Term]) -> None:
    level_count = sum(sorted(count_levels(effect.codes) for effect in effects)[:-1])
    if level_count > MAX_SECONDARY_LEVEL_COUNT:
        message = _(
            "Apart from the largest, the fixed effects have {count} levels; the limit is {limit}."
        )
        raise LimitError(message, count=level_count, limit=MAX_SECONDARY_LEVEL_COUNT)
