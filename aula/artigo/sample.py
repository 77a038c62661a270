"""The rows and columns that every model of a request shares."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from aula._i18n import _
from aula.artigo.aliases import Aliases
from aula.artigo.arrays import Codes, Floats, Mask, combine_codes, count_levels, factorize_column
from aula.artigo.errors import DataError, DependenceError, FormulaError, ParameterError
from aula.artigo.formula import Formula, parse_formula
from aula.artigo.panel import detect_panel
from aula.artigo.request import Pedido, list_codes, normalize_code, require_column
from aula.artigo.time_index import (
    TimeIndex,
    detect_time_index,
    is_time_column,
    parse_dates,
    read_time_index,
)
from aula.formato import br
from aula.leitura import ler_tabela

PROGRESS_ROW_COUNT = 50_000


@dataclass(frozen=True, eq=False)
class Amostra:
    """The complete rows, in chronological order if they form a single series."""

    dados: pd.DataFrame  # the used columns, indexed by the row's number in the file, from 1
    ausentes: pd.Series  # the count of missing values of each used column that has any
    total: int  # the rows of the file
    request: Pedido
    aliases: Aliases
    formulas: list[Formula]
    weights: Floats  # with mean 1
    clusters: Codes | None  # in a survey, numbered over the whole file
    cluster_strata: Codes | None  # the stratum of each cluster, including those with no rows left
    time_index: TimeIndex | None  # only for a single series
    date_column: str | None  # the series' column of dates, which arithmetic takes in years
    no_previous_count: int  # complete rows that d() cannot use
    previous: pd.DataFrame | None  # the preceding period of each row, if a formula uses d()

    @property
    def is_large(self) -> bool:
        return len(self.dados) >= PROGRESS_ROW_COUNT

    def is_time_name(self, name: str) -> bool:
        return name == self.request.tempo or name in self.dados and is_time_column(self.dados[name])


def preparar_amostra(pedido: Pedido) -> Amostra:
    """Read the table, parse the formulas and keep the rows that all of them can use."""
    table = _read_table(pedido)
    aliases = Aliases(list(table))
    formulas = [parse_formula(text, aliases) for text in pedido.formulas]
    factors = [factor for formula in formulas for factor in formula.factors]
    columns = list(dict.fromkeys([*(c for f in factors for c in f.columns), *pedido.columns]))
    for name in [*columns, *pedido.ausentes]:
        require_column(name, aliases.columns)
    for name, codes in pedido.ausentes.items():
        table[name] = _mask_codes(table[name], codes)

    is_missing = np.array([table[name].isna().to_numpy() for name in columns])
    missing_counts = pd.Series(
        {c: m.sum() for c, m in zip(columns, is_missing, strict=True) if m.any()}
    )
    is_complete = ~is_missing.any(axis=0)
    if not is_complete.any():
        message = _("No complete row is left. Missing values by column: {missing_counts}.")
        raise DataError(message, missing_counts=missing_counts.to_dict())

    time_index = _find_series(table, is_complete, pedido)
    date_column = None
    if time_index is None:
        _validate_panel(table, is_complete, pedido)
    elif len(time_index.columns) == 1 and not is_numeric_dtype(table[time_index.columns[0]]):
        (date_column,) = time_index.columns
        table[date_column] = parse_dates(table[date_column])
    has_differences = any(factor.is_difference for factor in factors)
    rows, previous_rows = _select_rows(is_complete, time_index, has_differences)

    used = table[columns]
    data = used.take(rows).infer_objects()
    clusters, cluster_strata = _build_clusters(used, rows, pedido)
    weights = read_positive_column(data, pedido.pesos) if pedido.pesos else np.ones(len(rows))
    sample = Amostra(
        dados=data,
        ausentes=missing_counts,
        total=len(table),
        request=pedido,
        aliases=aliases,
        formulas=formulas,
        weights=weights / weights.mean(),
        clusters=clusters,
        cluster_strata=cluster_strata,
        time_index=time_index,
        date_column=date_column,
        no_previous_count=int(is_complete.sum()) - len(rows),
        previous=None if previous_rows is None else used.take(previous_rows).infer_objects(),
    )
    _print_summary(sample)
    return sample


def read_positive_column(data: pd.DataFrame, column: str) -> Floats:
    """Read a column of weights or of exposure."""
    values = pd.to_numeric(data[column], errors="coerce").to_numpy(float, na_value=np.nan)
    if invalid_count := int((~(np.isfinite(values) & (values > 0))).sum()):
        message = _("Column {column!r} must hold positive numbers. Rows that do not: {count}.")
        raise DataError(message, column=column, count=invalid_count)
    return values


def _read_table(request: Pedido) -> pd.DataFrame:
    source = request.arquivo
    if isinstance(source, pd.DataFrame):
        # The index of a panel or of a series holds columns; any other index only numbers rows.
        names = [name for name in source.index.names if name is not None]
        has_dates = isinstance(source.index, pd.DatetimeIndex | pd.PeriodIndex)
        keeps_index = (names or has_dates) and not any(name in source for name in names)
        table = source.reset_index(drop=not keeps_index)
    else:
        print(_("Reading the file…"), flush=True)
        try:
            table = ler_tabela(str(source), **request.leitura)
        except ValueError as error:
            message = _('{reason}\nHere, those arguments go in LEITURA, as in {{"traco": "zero"}}.')
            raise DataError(message, reason=str(error)) from None
    if invalid := [c for c in table if not isinstance(c, str) or list(table).count(c) > 1]:
        message = _("Column names must be distinct texts. Rename: {columns}.")
        raise DataError(message, columns=invalid)
    table.index = pd.RangeIndex(1, len(table) + 1)
    return table


def _mask_codes(values: pd.Series, codes: object) -> pd.Series:
    """Apply AUSENTES. A text column whose only words were the codes becomes numeric."""
    levels = values.dropna().drop_duplicates()
    requested = set(map(normalize_code, list_codes(codes)))
    matches = [level for level in levels.tolist() if normalize_code(level) in requested]
    if not matches:
        message = _("None of the values {codes} of AUSENTES occurs in {column!r}.")
        raise ParameterError(message, codes=list_codes(codes), column=values.name)
    masked = values.mask(values.isin(matches))
    had_words = any(isinstance(normalize_code(match), str) for match in matches)
    if not had_words or isinstance(values.dtype, pd.CategoricalDtype):
        return masked
    numbers = pd.to_numeric(masked, errors="coerce")
    return numbers if numbers.count() == masked.count() else masked


def _find_series(table: pd.DataFrame, is_complete: Mask, request: Pedido) -> TimeIndex | None:
    if request.tempo is None:
        return detect_time_index(table, is_complete)
    if request.tempo is False:
        return None
    time_index = read_time_index(table, is_complete, request.tempo)
    if time_index.instants[is_complete].is_unique:
        return time_index
    if not request.grupo:
        message = _(
            "Column {column!r} has repeated periods. If several units are followed over time, "
            "set GRUPO to the column that identifies them; otherwise, set TEMPO = None."
        )
        raise DependenceError(message, column=request.tempo)
    return None


def _validate_panel(table: pd.DataFrame, is_complete: Mask, request: Pedido) -> None:
    group = request.grupo
    is_clustered_by_time = group and is_time_column(table[group]) and not request.is_conventional
    if group is not None and not is_clustered_by_time:
        return
    panel = detect_panel(table[is_complete])
    if panel and group in (None, panel[1]):
        message = _(
            "The table looks like a panel: each {unit!r} appears once in each {period!r}, and the "
            'rows of one unit are not independent. Set GRUPO = "{unit}", or a column that groups '
            "those units. If the rows really are independent, set GRUPO = False."
        )
        raise DependenceError(message, unit=panel[0], period=panel[1])


def _select_rows(
    is_complete: Mask, time_index: TimeIndex | None, has_differences: bool
) -> tuple[Codes, Codes | None]:
    """Return the positions of the used rows and, for d(), of the period before each."""
    rows = np.flatnonzero(is_complete)
    if time_index is None:
        if has_differences:
            message = _(
                "d() needs a single time series. Set {parameter} to its date column; "
                "in a panel, use fixed effects instead."
            )
            raise FormulaError(message, parameter="TEMPO")
        return rows, None
    ranks = time_index.instants.rank(method="dense").to_numpy()
    rows = rows[np.argsort(ranks[rows])]
    if not has_differences:
        return rows, None
    is_consecutive = np.diff(ranks[rows]) == 1
    if not is_consecutive.any():
        raise DataError(_("d() needs consecutive complete periods, and the table has none."))
    return rows[1:][is_consecutive], rows[:-1][is_consecutive]


def _build_clusters(
    table: pd.DataFrame, rows: Codes, request: Pedido
) -> tuple[Codes | None, Codes | None]:
    if request.estrato:
        # Sampling units that lost all their rows still count in their stratum's variance.
        strata = pd.factorize(table[request.estrato])[0]
        units = pd.factorize(table[request.grupo])[0] if request.grupo else np.arange(len(table))
        in_design = (strata >= 0) & (units >= 0)
        clusters = np.zeros(len(table), np.intp)
        clusters[in_design] = combine_codes(strata[in_design], units[in_design])
        cluster_strata = np.empty(count_levels(clusters), np.intp)
        cluster_strata[clusters[in_design]] = strata[in_design]
        return clusters[rows], cluster_strata
    if not request.grupo:
        return None, None
    clusters, names = factorize_column(table[request.grupo].take(rows))
    if len(names) < 2:
        message = _("Column {column!r} has a single group. Set GRUPO = None.")
        raise ParameterError(message, column=request.grupo)
    return clusters, None


def _print_summary(sample: Amostra) -> None:
    used, total = br(len(sample.dados), 0), br(sample.total, 0)
    print(_("rows used: {used} of {total}").format(used=used, total=total))
    for column, count in sample.ausentes.items():
        print("    " + _("missing {column}: {count}").format(column=column, count=br(count, 0)))
    if sample.time_index:
        columns = ", ".join(sample.time_index.columns)
        print(_("time series, ordered by: {columns}").format(columns=columns))
