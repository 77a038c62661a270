"""Recognise the time column of a table and put its rows in chronological order."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass

import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from aula._i18n import _
from aula.artigo.arrays import Mask
from aula.artigo.errors import DataError

TIME_NAME = re.compile(
    r"^t$|(?<![^\W_])(data|dt|dia|semana|(ano)?m[eê]s|trimestre|semestre|ano|per[ií]odo|tempo"
    r"|compet[eê]ncia|tend[eê]ncia|censo|onda|rodada|safra|date|year|quarter|month|time|trend)"
    r"(?![^\W_])",
    re.IGNORECASE,
)
DATE_FORMATS = ["%d/%m/%Y", "%m/%Y", "%m/%y", "%Y/%m", "%m", "ISO8601"]
MONTHS = ["jan", "fev", "mar", "abr", "mai", "jun", "jul", "ago", "set", "out", "nov", "dez"]
MONTH_NAME = re.compile(rf"\b({'|'.join(MONTHS)})[a-zç]*", re.IGNORECASE)
YEAR_AND_QUARTER = re.compile(r"^(\d{4})\W?[TQ]([1-4])$", re.IGNORECASE)
STEP_TOLERANCE = 0.1  # February is a tenth shorter than the longest months.
WEEKS_PER_YEAR = 53  # A column that exceeds this is not a subdivision of the year.
PREVIEW_ROW_COUNT = 1000


@dataclass(frozen=True)
class TimeIndex:
    columns: tuple[str, ...]  # one, or a pair such as year and month
    instants: pd.Series  # for every row of the table, incomplete ones too


def is_time_column(values: pd.Series) -> bool:
    return bool(TIME_NAME.search(str(values.name))) or _has_date_type(values)


def parse_dates(values: pd.Series) -> pd.Series:
    """Convert texts, periods or dates to dates without a time zone. The unreadable become NaT."""
    if _has_date_type(values):
        dates = values if is_datetime64_any_dtype(values) else values.dt.start_time
    else:
        codes, uniques = pd.factorize(values, use_na_sentinel=False)
        dates = _parse_texts(pd.Series(uniques).astype(str)).iloc[codes].set_axis(values.index)
    return dates.dt.tz_localize(None).rename(values.name)


def parse_instants(values: pd.Series) -> pd.Series:
    """Convert `values` to numbers, with dates in years. What cannot be read becomes NaN."""
    if is_numeric_dtype(values):
        return values.astype(float)
    return 1970 + (parse_dates(values) - pd.Timestamp("1970-01-01")) / pd.Timedelta(days=365.25)


def read_time_index(table: pd.DataFrame, is_complete: Mask, column: str) -> TimeIndex:
    """Read the column given as TEMPO."""
    instants = parse_instants(table[column])
    if len(unreadable := table[column][instants.isna() & is_complete]):
        message = _(
            "Cannot read {value!r} in column {column!r} as a time. "
            "Use numbers or dates, such as 31/12/2020, 12/2020 or 2020-12-31."
        )
        raise DataError(message, value=unreadable.iloc[0], column=column)
    return TimeIndex((column,), instants)


def detect_time_index(table: pd.DataFrame, is_complete: Mask) -> TimeIndex | None:
    """Find a time column, or a pair, that identifies the complete rows in regular steps."""
    preview = table.head(PREVIEW_ROW_COUNT)[is_complete[:PREVIEW_ROW_COUNT]]
    columns = [name for name in table if is_time_column(table[name])]
    if not columns or preview.duplicated(columns).any():
        return None
    candidates = _generate_candidates(table[columns])
    return next((c for c in candidates if _has_regular_steps(c.instants[is_complete])), None)


def _generate_candidates(table: pd.DataFrame) -> Iterator[TimeIndex]:
    instants = {name: parse_instants(table[name]) for name in table}
    yield from (TimeIndex((name,), values) for name, values in instants.items())
    for year, part in itertools.permutations(instants, 2):
        if is_numeric_dtype(table[year]) and instants[year].max() > WEEKS_PER_YEAR:
            rank = instants[part].rank(method="dense")
            yield TimeIndex((year, part), instants[year] + (rank - 1) / rank.max())


def _has_regular_steps(instants: pd.Series) -> bool:
    """The regular step tells a series from a column such as travel time."""
    if instants.hasnans or not instants.is_unique or len(instants) < 3:
        return False
    steps = instants.sort_values().diff().dropna()
    return bool(((steps / steps.median() - 1).abs() <= STEP_TOLERANCE).mean() >= 0.5)


def _has_date_type(values: pd.Series) -> bool:
    return is_datetime64_any_dtype(values) or isinstance(values.dtype, pd.PeriodDtype)


def _parse_texts(texts: pd.Series) -> pd.Series:
    texts = (
        texts.str.replace(MONTH_NAME, lambda m: str(MONTHS.index(m[1].lower()) + 1), regex=True)
        .str.replace(YEAR_AND_QUARTER, lambda m: f"{3 * int(m[2]) - 2}/{m[1]}", regex=True)
        .str.replace(r"(?<=\d) (de )?(?=\d{4}$)", "/", regex=True)
    )
    attempts = (pd.to_datetime(texts, format=f, errors="coerce", utc=True) for f in DATE_FORMATS)
    return max(attempts, key=pd.Series.count)
