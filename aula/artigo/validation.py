"""Reject data that would give a number without meaning."""

import re

import numpy as np
from pandas.api.types import is_numeric_dtype

from aula._i18n import _
from aula.artigo.arrays import count_levels, sum_by_group
from aula.artigo.design import Column, Design
from aula.artigo.errors import (
    CodeError,
    DataError,
    IdentificationError,
    SeparationError,
    add_formula_context,
)
from aula.artigo.estimators import CollinearColumnError
from aula.artigo.factor import Factor
from aula.artigo.labels import Labels
from aula.artigo.sample import Amostra
from aula.artigo.terms import MAX_DISPLAYED_LEVELS, Specification
from aula.artigo.variables import MAX_LISTED_LEVELS
from aula.codigos import codigos_especiais, describe_identifier

NUMBER_TEXT = re.compile(r"\s*-?[\d.,]+\s*")


def validate_specifications(specifications: list[Specification], sample: Amostra) -> None:
    factors = [factor for formula in sample.formulas for factor in formula.factors]
    # Each column is examined once, and one written as I(column) is not examined.
    examined = {factor.columns[0] for factor in factors if factor.declares_quantity}
    for specification in specifications:
        with add_formula_context(specification.formula.text):
            response = specification.response
            used = [
                v.factor for v in specification.variables if not (v.levels and v.factor.is_column)
            ]
            for factor in used if response.ones else [response.factor, *used]:
                for column in sorted(factor.quantity_columns - examined):
                    _validate_quantity(column, factor, factor is response.factor, sample)
                    if not (factor.is_expression or factor.is_categorical):
                        examined.add(column)
            _validate_categories(specification, sample)
            _validate_response(specification, sample)


def validate_row_count(design: Design) -> None:
    row_count = len(design.response.values)
    level_count = 1 + sum(count_levels(effect.codes) - 1 for effect in design.effects)
    count = level_count + len(design.columns) + max(len(design.instruments) - 1, 0)
    if row_count <= count:
        message = _("The model has {count} coefficients for {row_count} rows: too few data.")
        raise IdentificationError(message, count=count, row_count=row_count)


def explain_collinearity(
    error: CollinearColumnError, columns: list[Column], design: Design
) -> IdentificationError:
    """`columns` are those of the matrix that raised `error`, without the intercept."""
    column = columns[error.index]
    sources = list(dict.fromkeys(columns[index].term.name for index in error.sources))
    if not sources and np.ptp(column.compute_values()) > 0:
        sources = [effect.name for effect in design.effects]
    if any(variable.has_negative_levels for variable in column.term.variables):
        message = _(
            "The coefficient of {term} is not identified. An event study needs units that were "
            "never treated: in the table, give them the reference period, such as -1, instead of "
            "a missing value or a code."
        )
    elif sources:
        message = _(
            "The coefficient of {term} is not identified: its column is an exact combination of "
            "{sources}. Remove the redundant term from the formula."
        )
    else:
        message = _("The coefficient of {term} is not identified: it is constant in the rows used.")
    return IdentificationError(message, term=Labels().format_column(column), sources=sources)


def validate_no_separation(design: Design, labels: Labels, is_count: bool) -> None:
    """Raise SeparationError if a category determines the response."""
    response = design.response.values
    for term in [*design.terms, *design.effects]:
        variable, *others = term.variables
        if term.is_categorical:
            codes = term.codes
        elif variable.two_values and not others:
            codes = (variable.values == variable.two_values[1]).astype(np.intp)
        else:
            continue
        totals = sum_by_group(codes, response)
        is_constant = (totals == 0) | (not is_count) & (totals == np.bincount(codes))
        if not is_constant.any():
            continue
        names = variable.levels or variable.two_values or ()
        levels = [names[index] for index in np.flatnonzero(is_constant)] if not others else []
        if 0 < len(levels) <= MAX_LISTED_LEVELS:
            message = _("the response does not vary where {term} is in {levels}")
        else:
            message = _("the response does not vary in {count} categories of {term}")
        name, count = labels.format_term(term), int(is_constant.sum())
        raise SeparationError(message, term=name, levels=levels, count=count)


def _validate_quantity(column: str, factor: Factor, is_response: bool, sample: Amostra) -> None:
    values = sample.dados[column]
    if not is_numeric_dtype(values):
        return
    if codes := codigos_especiais(values):
        message = _(
            'In {column!r}, the values {codes} lie apart from the scale, like codes for "no '
            'answer". To drop their rows, set AUSENTES = {{"{column}": {codes}}}. If they are '
            "real quantities, write I({column}) in the formula."
        )
        raise CodeError(message, column=column, codes=codes)
    if factor.is_expression or factor.is_categorical:
        return
    is_group = column == sample.request.grupo and not sample.is_time_name(column)
    evidence = _("it is the GRUPO column") if is_group else describe_identifier(column, values)
    if evidence and is_response:
        message = _(
            "The response {column!r} looks like a code ({evidence}). Say in SIM which category "
            "counts as 1 or, if it really is a quantity, write I({column})."
        )
        raise CodeError(message, column=column, evidence=evidence)
    if evidence:
        message = _(
            "{column!r} looks like a code ({evidence}) and is used as a quantity. Write "
            "C({column}) for indicators or, if it really is a quantity, I({column})."
        )
        raise CodeError(message, column=column, evidence=evidence)


def _validate_categories(specification: Specification, sample: Amostra) -> None:
    row_count = len(sample.dados)
    for variable in specification.variables:
        factor, count = variable.factor, variable.level_count
        is_intended = factor.is_categorical or factor.name == sample.request.grupo
        texts = [level for level in variable.levels or () if isinstance(level, str)]
        if any(not text.strip() for text in texts):
            message = _(
                '{term} has blank cells. To drop their rows, set AUSENTES = {{"{term}": [""]}}.'
            )
            raise DataError(message, term=factor.name)
        if not is_intended and (count > max(row_count / 2, 2) or _has_numbers_as_text(texts)):
            message = _(
                "{term} has {count} categories in {row_count} rows. "
                "Is it a name, or a number that was read as text?"
            )
            raise DataError(message, term=factor.name, count=count, row_count=row_count)


def _has_numbers_as_text(texts: list[str]) -> bool:
    """Texts made of digits alone may be codes; "10,3", or digits beside a word, are not."""
    if len(texts) <= MAX_DISPLAYED_LEVELS or all(text.isdigit() for text in texts):
        return False
    return sum(bool(NUMBER_TEXT.fullmatch(text)) for text in texts) > 0.8 * len(texts)


def _validate_response(specification: Specification, sample: Amostra) -> None:
    values, name = specification.response.values, specification.response.factor.name
    if np.ptp(values) == 0:
        raise DataError(_("{term} is constant in the rows used."), term=name)
    if sample.request.exposicao is None:
        return
    if specification.instruments:
        raise DataError(
            _("{parameter} cannot be combined with instruments."), parameter="EXPOSICAO"
        )
    if count := int(((values < 0) | (values % 1 != 0)).sum()):
        message = _(
            "With EXPOSICAO, the response is the count itself, not a rate or a logarithm. "
            "Rows of {term} that are negative or not whole: {count}."
        )
        raise DataError(message, term=name, count=count)
