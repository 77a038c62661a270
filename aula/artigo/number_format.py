"""Write an estimate with as many decimals as its uncertainty justifies."""

import math
from dataclasses import dataclass, replace
from typing import Self

from aula._i18n import _
from aula.formato import br

DIGITS = 3
# In an exact fit the standard error is rounding noise, and must not set the decimals.
MAX_DIGITS = 8


@dataclass(frozen=True)
class Number:
    value: float
    decimals: int
    is_parenthesized: bool = False

    def parenthesize(self) -> Self:
        return replace(self, is_parenthesized=True)

    def __str__(self) -> str:
        text = br(self.value, self.decimals)
        return f"({text})" if self.is_parenthesized else text


def numero(valor: float, referencia: float | None = None) -> str:
    """Write `valor` with the decimals that give `referencia`, or itself, three digits."""
    return str(build_number(valor, referencia))


def build_number(value: float, reference: float | None = None, digits: int = DIGITS) -> Number:
    decimals = _count_decimals(value if reference is None else reference, digits)
    return Number(float(value), min(decimals, _count_decimals(value or 1e-30, MAX_DIGITS)))


def format_interval(lower: float, upper: float, reference: float, digits: int = 2) -> str:
    if math.isnan(lower):
        return f"[{_('empty')}]"
    if math.isinf(lower):
        return f"[{_('unbounded')}]"
    return f"[{build_number(lower, reference, digits)}; {build_number(upper, reference, digits)}]"


def _count_decimals(value: float, digits: int) -> int:
    if value == 0 or not math.isfinite(value):
        return digits
    return max(0, digits - 1 - math.floor(math.log10(abs(value))))
