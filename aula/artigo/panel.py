"""Recognise a panel from its structure: each unit appears once in each period."""

import itertools
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_float_dtype

from aula.artigo.arrays import Codes, combine_codes
from aula.artigo.time_index import is_time_column

# If two columns were unrelated, at least this many pairs of rows would agree on both.
MIN_EXPECTED_COLLISIONS = 10
MIN_EXPECTED_COLLISIONS_WITH_TIME = 3
# A real panel may have a few duplicated rows.
MAX_COLLISION_RATIO = 0.05
PREVIEW_ROW_COUNT = 1000


@dataclass(frozen=True)
class _Key:
    name: str
    codes: Codes
    level_count: int
    pair_count: float  # pairs of rows with the same value
    is_time: bool


def detect_panel(table: pd.DataFrame) -> tuple[str, str] | None:
    """Return the unit and period columns, if two columns together identify the rows."""
    row_count = len(table)
    keys = [key for name in table if (key := _build_key(table[name]))]
    keys.sort(key=lambda key: not key.is_time)
    for period, unit in itertools.permutations(keys, 2):
        if unit.is_time or not (period.is_time or period.level_count <= unit.level_count):
            continue
        expected = unit.pair_count * period.pair_count / (row_count * (row_count - 1) / 2)
        minimum = MIN_EXPECTED_COLLISIONS_WITH_TIME if period.is_time else MIN_EXPECTED_COLLISIONS
        has_enough_cells = unit.level_count * period.level_count >= 0.9 * row_count
        if expected < minimum or not has_enough_cells:
            continue
        if _count_pairs(combine_codes(unit.codes, period.codes)) <= MAX_COLLISION_RATIO * expected:
            return unit.name, period.name
    return None


def _build_key(values: pd.Series) -> _Key | None:
    """Return None for a column that cannot be a unit or a period."""
    is_time = is_time_column(values)
    if not is_time and is_float_dtype(values) and (values.head(PREVIEW_ROW_COUNT) % 1).any():
        return None
    codes, levels = pd.factorize(values)
    if (codes < 0).mean() > MAX_COLLISION_RATIO or not 2 <= len(levels) <= 0.8 * len(values):
        return None
    return _Key(str(values.name), codes + 1, len(levels), _count_pairs(codes + 1), is_time)


def _count_pairs(codes: Codes) -> float:
    sizes = np.bincount(codes).astype(float)
    return float(sizes @ (sizes - 1) / 2)
