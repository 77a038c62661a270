"""Recognise numbers that are only labels, such as a municipality code or 99 for "no answer"."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_numeric_dtype

from aula._i18n import _
from aula.formato import br, curto

CODE_NAME = re.compile(
    r"""
    (.*[\W\d_])?                                    # one of these words, anywhere
    (c[oó]d(igo|mun\w*|uf|ibge)?|geoc[oó]d(igo)?|cd|id|cep|cnae|cbo|cpf|cnpj)
    ([\W\d_].*)?
    | (co|tp|cs)_.*                                 # as in INEP and SINAN files
    | (uf|estado|munic[ií]pio|regi[aã]o|distrito|ibge)([\W_]ibge)?[\d_]*
    | (cor|ra[cç]a|[\W_])+ | estado[\W_]civil | estciv | religi[aã]o
    """,
    re.IGNORECASE | re.VERBOSE,
)
# In PNAD and the census, V2010 is race and V2009 is age: only the count of values differs.
IBGE_QUESTION_NAME = re.compile(r"VD?\d{4,6}[A-Z]?", re.IGNORECASE)
MAX_QUESTION_OPTIONS = 20
STATE_CODES = {*range(11, 18), *range(21, 30), 31, 32, 33, 35, 41, 42, 43, *range(50, 54)}
MIN_STATE_COUNT = 18  # With fewer, the match may be a coincidence.
# 93 to 99, 997, 9998 and the like, and repeated digits from 66 on.
HIGH_SENTINEL = re.compile(r"9+[3-9]|([678])\1+")
NEGATIVE_SENTINEL = re.compile(r"-([1-9]|9+[3-9]|([678])\2+)")
MAX_SENTINEL_COUNT = 6
MAX_SCALE_POINT = 10
PREVIEW_ROW_COUNT = 1000
MAX_LISTED_VALUES, LISTED_EXTREMES = 16, 3


def indicio_de_codigo(nome: str, valores: pd.Series) -> str | None:
    """Say what makes a column look like a code. With two values, it is already an indicator."""
    if special_codes := codigos_especiais(valores):
        message = _('far from the other values, {codes} usually marks "no answer"')
        return message.format(codes=", ".join(map(str, special_codes)))
    return describe_identifier(nome, valores)


def describe_identifier(name: str, values: pd.Series) -> str | None:
    """Say why all the values look like labels, judging by them and by the column's name."""
    if _has_fractions(values.head(PREVIEW_ROW_COUNT)):
        return None
    distinct = values.dropna().drop_duplicates()
    if len(distinct) <= 2 or _has_fractions(distinct):
        return None
    is_state = len(distinct) >= MIN_STATE_COUNT and distinct.isin(STATE_CODES).all()
    # A municipality code has six or seven digits, and starts with that of its state.
    if is_state or any((distinct // 10**digits).isin(STATE_CODES).all() for digits in (4, 5)):
        return _("its values are like IBGE codes")
    if IBGE_QUESTION_NAME.fullmatch(name) and len(distinct) <= MAX_QUESTION_OPTIONS:
        return _("it is a question with few options")
    return _("its name is that of a code") if CODE_NAME.fullmatch(name) else None


def codigos_especiais(valores: pd.Series) -> list[int]:
    """Return the values that lie apart from the column's scale, such as 98 beside 0 to 10."""
    numbers = valores.to_numpy(float, na_value=np.nan)
    numbers = numbers[np.isfinite(numbers)]
    if not len(numbers):
        return []
    is_fractional = (numbers[:PREVIEW_ROW_COUNT] % 1).any()
    if is_fractional and numbers.min() % 1 and numbers.max() % 1:
        return []
    levels, counts = np.unique(numbers, return_counts=True)
    if len(levels) <= 2:
        return []
    negative_count = _count_negative_codes(levels)
    start = _find_high_codes(levels[negative_count:], counts[negative_count:]) + negative_count
    return [int(level) for level in [*levels[:negative_count], *levels[start:]]]


def mostrar_valores(tabela: pd.DataFrame) -> None:
    """Print the values of each column or, if they are many, the lowest and the highest."""
    for name, values in tabela.items():
        levels = pd.factorize(values, sort=True)[1]
        is_number = is_numeric_dtype(values) and not is_bool_dtype(values)
        is_whole = is_number and not _has_fractions(values)
        format_value = "{:z.0f}".format if is_whole else _format_fraction if is_number else str
        if len(levels) <= MAX_LISTED_VALUES:
            text = "; ".join(map(format_value, levels))
        else:
            ends = (levels[:LISTED_EXTREMES], levels[-LISTED_EXTREMES:])
            text = " … ".join("; ".join(map(format_value, end)) for end in ends)
            text += " " + _("({count} values)").format(count=br(len(levels), 0))
        print(f"{name}: {text}")


def _format_fraction(value: float) -> str:
    return br(value, 2) if abs(value) >= 1 else curto(value)


def _has_fractions(values: pd.Series) -> bool:
    numbers = values.dropna().to_numpy(float)
    return not np.isfinite(numbers).all() or bool((numbers % 1).any())


def _matches_sentinel(pattern: re.Pattern[str], levels: np.ndarray) -> bool:
    return all(level % 1 == 0 and pattern.fullmatch(f"{level:.0f}") for level in levels)


def _count_negative_codes(levels: np.ndarray) -> int:
    """Count the codes such as -9 or -99 below a scale that has no negative values."""
    count = int((levels < 0).sum())
    if not 0 < count <= min(MAX_SENTINEL_COUNT, len(levels) - 2):
        return 0
    codes, scale = levels[:count], levels[count:]
    # A scale such as -2, -1, 1, 2 is symmetric, and -1, 0, 1, 2 has no gap.
    is_apart = scale[0] - codes[-1] >= 2 and not np.array_equal(-codes[::-1], scale)
    is_apart &= scale[0] - codes[-1] > np.median(np.diff(scale)) or codes[0] <= -9
    return count if is_apart and _matches_sentinel(NEGATIVE_SENTINEL, codes) else 0


def _find_high_codes(levels: np.ndarray, counts: np.ndarray) -> int:
    """Return the index of the first code above the scale, or the number of levels."""
    for start in range(max(2, len(levels) - MAX_SENTINEL_COUNT), len(levels)):
        scale, codes = levels[:start], levels[start:]
        is_far = codes[0] - scale[-1] > scale[-1] - scale[0]
        if is_far and _matches_sentinel(HIGH_SENTINEL, codes):
            return start
        is_short_scale = scale[0] in (0, 1) and scale[-1] <= MAX_SCALE_POINT
        if not is_short_scale or (levels % 1).any() or codes[0] - scale[-1] < 2:
            continue
        # The tail of a count thins out, whereas a code is used again and again.
        is_frequent = counts[start:].min() >= 3 and counts[start:].sum() >= counts[start - 1] / 2
        if set(codes) <= {7, 8, 9} and (is_frequent or 9 in codes and scale[-1] <= 5):
            return start
        is_dense = len(scale) >= 4 and (np.diff(scale) == 1).all()
        if is_far and is_dense and counts[start:].min() >= 3:
            return start
    return len(levels)
