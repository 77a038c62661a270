"""The errors that stop an analysis. Each keeps the values that its message names."""

import contextlib
from collections.abc import Iterator
from typing import Any

from aula._i18n import _


class AnalysisError(ValueError):
    """`message` is a translated template, and `values` fills its placeholders."""

    def __init__(self, message: str, **values: Any) -> None:
        super().__init__(message.format(**values) if values else message)
        self.values = values

    def _render_traceback_(self) -> list[str]:
        """IPython's hook: the reader sees the message without the library's stack frames."""
        return [str(self)]


class ParameterError(AnalysisError):
    """A parameter has the wrong type, names no column or contradicts another."""


class FormulaError(AnalysisError):
    """A formula is malformed, or does not compute what it appears to."""


class DataError(AnalysisError):
    """The values of a column do not allow the requested model."""


class CodeError(AnalysisError):
    """A column of codes is used as a quantity."""


class InterestError(AnalysisError):
    """The term to report is ambiguous or absent."""


class IdentificationError(AnalysisError):
    """The data do not determine a coefficient."""


class SeparationError(AnalysisError):
    """The likelihood has no maximum."""


class DependenceError(AnalysisError):
    """The standard errors would not reflect the dependence between rows."""


class SpuriousRegressionError(AnalysisError):
    """Two series in levels would appear related even if they were independent."""


class LimitError(AnalysisError):
    """The model exceeds a documented size limit."""


@contextlib.contextmanager
def add_formula_context(formula: str) -> Iterator[None]:
    """Append `formula` to the message of an AnalysisError raised in the block."""
    try:
        yield
    except AnalysisError as error:
        error.args = (
            f"{error}\n" + _("The formula that stopped: {formula}").format(formula=formula),
        )
        raise
