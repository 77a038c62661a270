"""Array types, and operations on integer codes that number groups from zero."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Codes = NDArray[np.intp]
type Mask = NDArray[np.bool_]


def count_levels(codes: Codes) -> int:
    return int(codes.max()) + 1


def sum_by_group(codes: Codes, values: Floats, group_count: int = 0) -> Floats:
    return np.bincount(codes, values, group_count).astype(float, copy=False)


def renumber_codes(codes: Codes) -> Codes:
    """Close the gaps left by groups that have no rows, keeping their order."""
    return factorize_integers(codes)[0]


def combine_codes(first: Codes, second: Codes) -> Codes:
    """Number the pairs that occur. The product is 64-bit because Pyodide's intp is not."""
    return factorize_integers(first.astype(np.int64) * count_levels(second) + second)[0]


def factorize_integers(values: NDArray) -> tuple[Codes, NDArray]:
    """Return the codes and the sorted distinct values. In a narrow range, counting is fastest."""
    low, high = int(values.min()), int(values.max())
    if high - low > 4 * len(values):
        return pd.factorize(values, sort=True)
    offsets = (values.astype(np.int64, copy=False) - low).astype(np.intp, copy=False)
    is_present = np.bincount(offsets) > 0
    levels = np.flatnonzero(is_present).astype(np.int64) + low
    return (np.cumsum(is_present, dtype=np.intp) - 1)[offsets], levels


def factorize_column(values: pd.Series) -> tuple[Codes, pd.Index]:
    """Like `pd.factorize(values, sort=True)`."""
    if isinstance(values.dtype, np.dtype) and values.dtype.kind == "i":
        codes, levels = factorize_integers(values.to_numpy())
        return codes, pd.Index(levels)
    return pd.factorize(values, sort=True)


def is_constant_within(values: NDArray, codes: Codes) -> bool:
    """Whether `values` takes a single value in each group of `codes`."""
    group_values = np.empty(count_levels(codes), values.dtype)
    group_values[codes] = values
    return bool((group_values[codes] == values).all())


def find_two_values(values: Floats) -> tuple[float, float] | None:
    """Return the lower and the higher value if `values` has exactly two."""
    low, high = float(values.min()), float(values.max())
    return (low, high) if low < high and ((values == low) | (values == high)).all() else None
