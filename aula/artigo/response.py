"""Turn the response of each formula into numbers, applying SIM."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from aula._i18n import _
from aula.artigo.arrays import Floats, find_two_values
from aula.artigo.errors import DataError, FormulaError, ParameterError, add_formula_context
from aula.artigo.factor import Factor
from aula.artigo.request import list_codes, normalize_code
from aula.artigo.sample import Amostra
from aula.artigo.variables import (
    MAX_LISTED_LEVELS,
    evaluate_expression,
    normalize_level,
    validate_finite,
)

YES_WORDS = {"sim", "s", "yes", "y", "verdadeiro", "true"}
NO_WORDS = {"não", "nao", "n", "no", "falso", "false"}


@dataclass(frozen=True, eq=False)
class Response:
    factor: Factor
    values: Floats
    ones: list[Any] = field(default_factory=list)  # the categories recoded as 1
    zeros: list[Any] = field(default_factory=list)  # the categories recoded as 0

    @property
    def is_binary(self) -> bool:
        return find_two_values(self.values) == (0, 1)


def build_responses(sample: Amostra) -> dict[Factor, Response]:
    """Build each distinct response. SIM recodes those that have its values, at least one."""
    responses = {}
    for formula in sample.formulas:
        if formula.response not in responses:
            with add_formula_context(formula.text):
                responses[formula.response] = _build_response(formula.response, sample)
    if sample.request.sim is not None:
        _validate_recoding(list(responses.values()), sample.request.sim)
    return responses


def _build_response(factor: Factor, sample: Amostra) -> Response:
    values, yes = evaluate_expression(factor, sample), sample.request.sim
    if isinstance(values, pd.DataFrame):
        raise FormulaError(_("The response {term} must be a single column."), term=factor.name)
    if is_numeric_dtype(values):
        validate_finite(factor, values.to_numpy(float))
    if yes is not None and (recoded := _recode_response(factor, values, list_codes(yes))):
        return recoded
    if is_numeric_dtype(values):
        numbers = values.to_numpy(float)
        # An expression with two values, such as I(100 * y), is a quantity as written.
        if not factor.is_column or find_two_values(numbers) in (None, (0, 1)):
            return Response(factor, numbers)
    categories = [normalize_level(level) for level in values.drop_duplicates().tolist()]
    if yes is None and set(map(normalize_code, categories)) <= YES_WORDS | NO_WORDS:
        ones = [category for category in categories if normalize_code(category) in YES_WORDS]
        return _recode_response(factor, values, ones) or Response(factor, np.zeros(len(values)))
    if yes is not None:
        present = set(map(normalize_code, categories))
        absent = [code for code in list_codes(yes) if normalize_code(code) not in present]
        message = _("SIM has {absent}, which the response lacks. Its categories are {categories}.")
        raise ParameterError(message, absent=absent, categories=categories[:MAX_LISTED_LEVELS])
    message = _(
        "The response has the categories {categories}. Say which one counts as 1, "
        "as in SIM = {categories[0]!r}; the others will count as 0."
    )
    raise ParameterError(message, categories=categories[:MAX_LISTED_LEVELS])


def _recode_response(factor: Factor, values: pd.Series, requested: list[Any]) -> Response | None:
    """Return None unless every requested category occurs in `values`."""
    codes, uniques = pd.factorize(values, sort=True)
    levels = [normalize_level(level) for level in uniques.tolist()]
    spellings = {normalize_code(level): level for level in reversed(levels)}
    ones = dict.fromkeys(map(normalize_code, requested))
    if not ones or not ones.keys() <= spellings.keys():
        return None
    is_one = np.array([normalize_code(level) in ones for level in levels], float)
    zeros = [level for text, level in reversed(spellings.items()) if text not in ones]
    return Response(factor, is_one[codes], [spellings[text] for text in ones], zeros)


def _validate_recoding(responses: list[Response], yes: Any) -> None:
    recoded = [response for response in responses if response.ones]
    if not recoded:
        message = _("SIM = {value!r} does not occur in the response. Fix it, or set SIM = None.")
        raise ParameterError(message, value=yes)
    for response in recoded:
        if len(responses) > 1 and len(response.zeros) > MAX_LISTED_LEVELS:
            message = _(
                "SIM = {value!r} would also turn {term}, which has many values, into a yes or no. "
                "Estimate each response in its own run."
            )
            raise DataError(message, value=yes, term=response.factor.name)
