"""Evaluate the factors of a formula on the sample."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import patsy.builtins
from numpy.typing import NDArray
from pandas.api.types import is_float_dtype, is_numeric_dtype

from aula._i18n import _
from aula.artigo.arrays import Mask, factorize_column, find_two_values, renumber_codes
from aula.artigo.errors import DataError, FormulaError
from aula.artigo.factor import Factor
from aula.artigo.sample import Amostra
from aula.artigo.time_index import is_time_column, parse_instants

FUNCTIONS = {"np": np, "pd": pd, "log": np.log, "sqrt": np.sqrt, "exp": np.exp} | {
    name: getattr(patsy.builtins, name)
    for name in ("I", "bs", "cr", "cc", "te", "center", "standardize", "scale")
}
MAX_LISTED_LEVELS = 12


@dataclass(frozen=True, eq=False)
class Variable:
    """A factor with its values: numbers, the columns of a spline, or indices into `levels`."""

    factor: Factor
    values: NDArray
    levels: list[Any] | None = None
    is_chronological: bool = False  # `levels` are numbers or dates, in increasing order

    @property
    def key(self) -> tuple[str, bool]:
        """Equal for `C(ano)` and `C(ano, Treatment(2014))`, and different for `ano`."""
        return self.factor.name, self.levels is not None

    @property
    def level_count(self) -> int:
        return len(self.levels or ())

    @property
    def is_spline(self) -> bool:
        return self.values.ndim == 2

    @property
    def has_negative_levels(self) -> bool:
        """True of the periods before and after an event."""
        return any(isinstance(level, int) and level < 0 for level in (self.levels or [])[:1])

    @cached_property
    def two_values(self) -> tuple[float, float] | None:
        return None if self.levels or self.is_spline else find_two_values(self.values)

    @cached_property
    def reference_index(self) -> int:
        """The index of the level that has no column."""
        levels, reference = self.levels or [], self.factor.reference
        if reference is None:
            return len(levels) - 1 if self.factor.is_sum_coded else 0
        texts = list(map(str, levels))
        if str(normalize_level(reference)) not in texts:
            message = _("The reference {value!r} is not a category of {term}: {levels}.")
            listed = levels[:MAX_LISTED_LEVELS]
            raise DataError(message, value=reference, term=self.factor.name, levels=listed)
        return texts.index(str(normalize_level(reference)))

    def select_rows(self, mask: Mask) -> "Variable":
        values = self.values[mask]
        if self.levels is None:
            return replace(self, values=values)
        levels = [self.levels[index] for index in np.flatnonzero(np.bincount(values))]
        return replace(self, values=renumber_codes(values), levels=levels)


def evaluate_variable(factor: Factor, sample: Amostra) -> Variable:
    values = evaluate_expression(factor, sample)
    if isinstance(values, pd.DataFrame):
        basis = values.to_numpy(float)
        validate_finite(factor, basis)
        # A basis that sums to one contains the intercept.
        return Variable(factor, basis[:, 1:] if np.allclose(basis.sum(axis=1), 1) else basis)
    if factor.is_categorical or not is_numeric_dtype(values):
        return _build_categorical(factor, values)
    numbers = values.to_numpy(float)
    validate_finite(factor, numbers)
    return Variable(factor, numbers)


def evaluate_expression(factor: Factor, sample: Amostra) -> pd.Series | pd.DataFrame:
    # A date is a number of years, unless it is compared with a text or taken apart with .dt.
    keeps_dates = factor.is_categorical or "'" in factor.code or ".dt." in factor.code
    if factor.is_column and (keeps_dates or factor.name != sample.date_column):
        return sample.dados[factor.name]

    def convert_column(values: pd.Series) -> pd.Series:
        # As floats, the cube of a population does not overflow.
        is_number = (
            is_numeric_dtype(values) or values.name == sample.date_column and not keeps_dates
        )
        return (parse_instants(values) if is_number else values).reset_index(drop=True)

    def evaluate_on(table: pd.DataFrame) -> pd.Series | pd.DataFrame:
        namespace = {sample.aliases.get_alias(c): convert_column(table[c]) for c in factor.columns}
        result = eval(factor.code, FUNCTIONS | namespace)
        if np.ndim(result) == 0 or len(result) != len(table):
            raise TypeError(_("it does not give one value per row"))
        return pd.DataFrame(result).squeeze(axis="columns")

    try:
        with np.errstate(all="ignore"):
            values = evaluate_on(sample.dados)
            if factor.is_difference and sample.previous is not None:
                return values.astype(float) - evaluate_on(sample.previous).astype(float)
            return values
    except NameError as error:
        message = _("There is no function {name}. The formulas accept: {functions}.")
        functions = ["C", "d", *FUNCTIONS]
        raise FormulaError(message, name=error.name, functions=functions) from None
    except Exception as error:  # The reader's own expression may raise anything.
        message = _("Cannot compute {term}. Is there text where numbers are expected? ({reason})")
        reason = sample.aliases.decode(str(error).partition("\n")[0])
        raise FormulaError(message, term=factor.name, reason=reason) from None


def validate_finite(factor: Factor, values: NDArray) -> None:
    if np.isfinite(values).all():
        return
    is_invalid = ~np.isfinite(values).reshape(len(values), -1).all(axis=1)
    if any(f".{method}(" in factor.code for method in ("shift", "diff", "pct_change")):
        message = _(
            "{term} needs a period that is not in the table. Use d(x) for a difference, or create "
            "the column outside the formula. Rows affected: {count}."
        )
    elif "log" in factor.code:
        message = _(
            "{term} takes the logarithm of zero or of a negative number. Rows affected: {count}."
        )
    else:
        message = _("{term} divides by zero or is otherwise not finite. Rows affected: {count}.")
    raise DataError(message, term=factor.name, count=int(is_invalid.sum()))


def normalize_level(level: Any) -> Any:
    """A column with missing values stores the year 2014 as 2014.0."""
    return int(level) if isinstance(level, float) and level.is_integer() else level


def _build_categorical(factor: Factor, values: pd.Series) -> Variable:
    codes, uniques = factorize_column(values)
    if codes.min() < 0:
        validate_finite(factor, np.where(codes < 0, np.nan, 0.0))
    index = pd.Series(uniques, name=factor.name)
    levels = list(map(normalize_level, index)) if is_float_dtype(index) else index.tolist()
    if index.dtype.kind == "M" or isinstance(index.dtype, pd.PeriodDtype):
        levels = index.astype(str).tolist()
    if factor.level_order:
        if unlisted := [level for level in levels if level not in factor.level_order]:
            message = _("The levels given for {term} omit {levels}.")
            raise DataError(message, term=factor.name, levels=unlisted[:MAX_LISTED_LEVELS])
        positions = pd.Series([factor.level_order.index(level) for level in levels])
    elif is_numeric_dtype(index) or getattr(index.dtype, "ordered", False):
        return Variable(factor, codes, levels, is_chronological=True)
    elif not is_time_column(index) or (positions := parse_instants(index)).hasnans:
        return Variable(factor, codes, levels)
    order = np.argsort(positions.to_numpy(), kind="stable")
    return Variable(factor, np.argsort(order)[codes], [levels[i] for i in order], True)
