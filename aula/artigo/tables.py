"""The article's two tables. A number stays a number until a format is chosen for it."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from aula._i18n import _
from aula.artigo import notes
from aula.artigo.arrays import Floats
from aula.artigo.design import Column
from aula.artigo.findings import Slope
from aula.artigo.inference import Estimate, exponentiate
from aula.artigo.labels import Labels
from aula.artigo.model import Model
from aula.artigo.number_format import Number, build_number, format_interval
from aula.artigo.results import Resultado
from aula.artigo.terms import Term

type Cell = str | Number


@dataclass(frozen=True)
class Quadro:
    """A table with its title and footnotes. The first row is the header."""

    titulo: str
    linhas: list[list[Cell]]
    notas: list[str]

    @property
    def casas(self) -> pd.DataFrame:
        """The table as text, for display."""
        header, *rows = ([str(cell) for cell in row] for row in self.linhas)
        return pd.DataFrame([row[1:] for row in rows], [row[0] for row in rows], header[1:])


def descritivas(resultado: Resultado) -> Quadro:
    """Describe the rows of the sample. With weights, the weighted mean is a column of its own."""
    sample = resultado.amostra
    weight_column = sample.request.pesos
    header: list[Cell] = ["", _("Mean"), _("Standard deviation"), _("Minimum"), _("Maximum")]
    rows = [[*header, _("Weighted mean")] if weight_column else header]
    for label, (values, columns) in _collect_variables(resultado).items():
        deviation = values.std(ddof=1)
        statistics = [values.mean(), deviation, values.min(), values.max()]
        row: list[Cell] = [label, *(build_number(value, deviation) for value in statistics)]
        if weight_column and columns == {weight_column}:
            row.append("")  # A population weighted by itself describes no one.
        elif weight_column:
            row.append(build_number(np.average(values, weights=sample.weights), deviation))
        rows.append(row)
    return Quadro(_("Descriptive statistics"), rows, notes.write_descriptive_notes(resultado))


def lado_a_lado(resultado: Resultado) -> Quadro:
    """Lay out one model per column."""
    models, labels = resultado.models, resultado.labels
    rows: list[list[Cell]] = [
        ["", *(model.name for model in models)],
        [_("Response"), *(labels.format_response(model.design.response) for model in models)],
    ]
    # Models match their rows by the name in the formula, since two names may share a label.
    columns = [{Labels().format_column(c): c for c in model.coefficients} for model in models]
    by_name = {name: column for named in columns for name, column in named.items()}
    of_interest = {finding.term.key for model in models for finding in model.findings}
    for name in sorted(by_name, key=lambda name: by_name[name].term.key not in of_interest):
        cells = [
            _format_coefficient(model, named.get(name))
            for model, named in zip(models, columns, strict=True)
        ]
        rows += _stack_cells(labels.format_column(by_name[name]), cells)
    intercepts = [_format_estimate(model, model.intercept, False) for model in models]
    rows += _stack_cells(_("Baseline rate") if models[0].is_poisson else _("Intercept"), intercepts)
    rows += _list_hidden_terms(resultado)
    rows.append(["n", *(Number(len(model.design.response.values), 0) for model in models)])
    r_squared = [[] if m.r_squared is None else [Number(m.r_squared, 3)] for m in models]
    rows += _stack_cells("R²", r_squared)
    tests = [model.instrument_tests for model in models]
    statistics = [[Number(test.first_stage_f, 1)] if test else [] for test in tests]
    rows += _stack_cells(_("First-stage F"), statistics)
    return Quadro(_("Regression results"), rows, notes.write_regression_notes(resultado))


def _collect_variables(result: Resultado) -> dict[str, tuple[Floats, set[str]]]:
    """Map each label to its values on the whole sample and to the columns that it reads."""
    sample, labels = result.amostra, result.labels
    found: dict[str, tuple[Floats, set[str]]] = {}

    def add_sources(columns: tuple[str, ...]) -> None:
        for name in columns:
            if is_numeric_dtype(sample.dados[name]):
                found[labels.get_label(name)] = sample.dados[name].to_numpy(float), {name}

    displayed = {column.term.key for model in result.models for column in model.coefficients}
    for specification in result.specifications:
        response = specification.response
        if not response.ones:
            add_sources(response.factor.columns)
        found[labels.format_response(response)] = response.values, set(response.factor.columns)
    for specification in result.specifications:
        terms = [term for term in specification.predictors if term.key in displayed]
        for variable in (v for term in terms + specification.instruments for v in term.variables):
            factor, label = variable.factor, labels.format_factor(variable.factor)
            if variable.levels is None:
                add_sources(tuple(c for c in factor.columns if c in factor.quantity_columns))
                if not variable.is_spline:
                    found[label] = variable.values, set(factor.columns)
            elif not Term((variable,)).has_many_levels:
                for index in range(variable.level_count):
                    indicator = (variable.values == index).astype(float)
                    found[labels.format_level(variable, index)] = indicator, set()
    if sample.request.exposure_column:
        add_sources((sample.request.exposure_column,))
    return found


def _format_coefficient(model: Model, column: Column | None) -> list[Cell]:
    if column is None:
        return []
    estimate = model.coefficients[column]
    finding = next((f for f in model.findings if isinstance(f, Slope) and f.column == column), None)
    if model.instrument_tests and column is model.design.columns[0]:
        tests = model.instrument_tests
        interval = format_interval(tests.lower, tests.upper, estimate.standard_error)
        return [*_format_estimate(model, estimate, False), interval]
    return _format_estimate(model, estimate, finding is not None)


def _format_estimate(model: Model, estimate: Estimate | None, has_interval: bool) -> list[Cell]:
    """Return the value, its standard error and, if asked, its interval; or a rate ratio's."""
    if estimate is None:
        return []
    if model.is_poisson:
        ratio, lower, upper = exponentiate([estimate.value, estimate.lower, estimate.upper])
        if not estimate.has_error:
            return [build_number(ratio), "[—]"]
        error = float(ratio) * min(estimate.standard_error, 1)
        return [build_number(ratio, error, 2), format_interval(lower, upper, error, 2)]
    if not estimate.has_error:
        return [build_number(estimate.value), "(—)"]
    error = estimate.standard_error
    cells: list[Cell] = [build_number(estimate.value, error), build_number(error).parenthesize()]
    return [*cells, format_interval(estimate.lower, estimate.upper, error, 2)][: 2 + has_interval]


def _stack_cells(label: str, cells: list[list[Cell]] | list[list[Number]]) -> list[list[Cell]]:
    """Turn each model's list of cells into rows, with `label` on the first."""
    return [
        [
            "" if index else label,
            *(column[index] if index < len(column) else "" for column in cells),
        ]
        for index in range(max(map(len, cells)))
    ]


def _list_hidden_terms(result: Resultado) -> list[list[Cell]]:
    """One yes-or-no row for each fixed effect, and for each control with many coefficients."""
    hidden: dict[frozenset, str] = {}
    for model in result.models:
        displayed = {column.term for column in model.coefficients}
        for term in model.design.terms:
            if term.has_many_levels and term not in displayed and not model.is_logit:
                hidden[term.key] = _("Indicators of {label}")
        hidden |= dict.fromkeys((e.key for e in model.design.effects), _("{label} fixed effects"))
    terms = [{t.key: t for t in m.design.terms + m.design.effects} for m in result.models]
    rows: list[list[Cell]] = []
    for key, template in hidden.items():
        term = next(by_key[key] for by_key in terms if key in by_key)
        label = template.format(label=result.labels.format_term(term))
        rows.append([label, *(_("yes") if key in by_key else _("no") for by_key in terms)])
    return rows
