"""The results of a request, and the views of them that chapter 22 shows and plots."""

from dataclasses import astuple, dataclass
from functools import cached_property

import pandas as pd

from aula._i18n import _
from aula.artigo.diagnostics import compare_standard_errors, tabulate_influence
from aula.artigo.findings import Curve, Finding, PeriodMean, Slope, get_period_index
from aula.artigo.inference import Estimate, exponentiate
from aula.artigo.labels import Labels
from aula.artigo.model import Model
from aula.artigo.sample import Amostra
from aula.artigo.terms import Specification
from aula.formato import curto

ESTIMATE_COLUMNS = ["estimativa", "ep", "gl", "de", "ate", "p"]
ERROR_TYPES = ["clássico", "robusto", "convencional", "o do artigo"]


@dataclass(frozen=True, eq=False, repr=False)
class Resultado:
    amostra: Amostra
    specifications: list[Specification]
    models: list[Model]

    @cached_property
    def labels(self) -> Labels:
        return Labels(self.amostra.request)

    @property
    def main_model(self) -> Model:
        """The last formula's own fit, as opposed to the logit beside it."""
        return next(model for model in self.models if model.number == self.models[-1].number)

    @property
    def resposta(self) -> str:
        """The label of the main model's response."""
        return self.labels.format_response(self.main_model.design.response)

    @property
    def previsao(self) -> str:
        """What the column `previsto` of `diagnostico` measures, for the axis of a figure."""
        is_rate = self.main_model.is_poisson
        message = _("Predicted log rate of {label}") if is_rate else _("Prediction of {label}")
        return message.format(label=self.resposta)

    @property
    def escala(self) -> str:
        """What the numbers in `interesse` and `eventos` measure, for the axis of a figure."""
        response = self.main_model.design.response
        if self.main_model.is_poisson:
            return _("Rate ratio")
        unit = (
            _("probability") if response.is_binary else self.labels.get_unit(response.factor.name)
        )
        return _("Coefficient") + (f" ({unit})" if unit else "")

    @property
    def nulo(self) -> int:
        """The value that means no association, on the scale of `interesse`."""
        return int(self.main_model.is_poisson)

    @property
    def coeficientes(self) -> pd.DataFrame:
        """The displayed coefficients, by model and by their name in the formula.

        Those of a Poisson model are logarithms; those of a logit, average marginal effects.
        """
        rows = {}
        for model in self.models:
            for column, estimate in model.coefficients.items():
                rows[model.name, Labels().format_column(column)] = estimate
            if model.intercept:
                rows[model.name, _("Intercept")] = model.intercept
        return _tabulate_estimates(rows, ["modelo", "termo"])

    @property
    def ajustes(self) -> pd.DataFrame:
        """One row per model: its rows, its R² and the tests of its instruments."""
        rows = {}
        for model in self.models:
            design, tests = model.design, model.instrument_tests
            counts = len(design.response.values), design.singleton_count, design.all_zero_count
            rows[model.name] = (
                *counts,
                model.r_squared,
                *(astuple(tests) if tests else [None] * 4),
            )
        columns = ["n", "isoladas", "sem_casos", "r2", "f", "ar_de", "ar_ate", "ar_p"]
        table = pd.DataFrame.from_dict(rows, orient="index", columns=columns)
        return table.astype(dict.fromkeys(columns[3:], float))

    @property
    def interesse(self) -> pd.DataFrame:
        """What INTERESSE asks for, by label, in each model that has the main response.

        A Poisson model gives rate ratios; an instrumented variable, the Anderson–Rubin interval.
        """
        rows = {
            (self._format_finding(finding), model.name): model.report_finding(finding)
            for model in self._list_comparable()
            for finding in model.list_headline_findings()
        }
        return self._rescale(_tabulate_estimates(rows, ["termo", "modelo"]))

    @property
    def eventos(self) -> pd.DataFrame | None:
        """The main model's event study, with its reference period, or None if it has none."""
        findings = self.main_model.findings
        summary = next((f for f in findings if isinstance(f, PeriodMean)), None)
        if summary is None:
            return None
        period = summary.period
        estimates = {period.reference_index: Estimate(0.0)} | {
            get_period_index(finding, period): estimate
            for finding, estimate in findings.items()
            if isinstance(finding, Slope) and finding.term is summary.term
        }
        rows = {(level,): estimates[index] for index, level in enumerate(period.levels or ())}
        table = _tabulate_estimates(rows, [self.labels.format_factor(period.factor)])
        return self._rescale(table.set_axis(table.index.get_level_values(0)))

    @property
    def outros_erros(self) -> pd.DataFrame:
        """The first row of `interesse` in each model, under four types of standard error."""
        rows = {}
        for model in self._list_comparable():
            if not model.is_logit:
                estimates = compare_standard_errors(model, self.amostra)
                for name, estimate in zip(ERROR_TYPES, estimates, strict=True):
                    rows[model.name, name] = estimate
        return self._rescale(_tabulate_estimates(rows, ["modelo", "tipo"]))

    @property
    def diagnostico(self) -> pd.DataFrame:
        """The rows of the main model. `mudanca` is the change without each, in standard errors."""
        return tabulate_influence(self.main_model, self.amostra)

    def _list_comparable(self) -> list[Model]:
        response = self.main_model.design.response.factor
        return [m for m in self.models if m.design.response.factor == response and m.findings]

    def _rescale(self, table: pd.DataFrame) -> pd.DataFrame:
        """Turn Poisson coefficients into rate ratios, with the delta method's standard error."""
        if self.main_model.is_poisson:
            table[["estimativa", "de", "ate"]] = exponentiate(table[["estimativa", "de", "ate"]])
            table["ep"] *= table["estimativa"]
        return table

    def _format_finding(self, finding: Finding) -> str:
        if isinstance(finding, Slope):
            return self.labels.format_column(finding.column)
        if isinstance(finding, Curve):
            return _("{label}, from {low} to {high}").format(
                label=self.labels.get_label(finding.source),
                low=curto(finding.low),
                high=curto(finding.high),
            )
        assert isinstance(finding, PeriodMean)
        if len(finding.slopes) == 1:
            return self._format_finding(finding.slopes[0])
        return _("Mean of earlier periods") if finding.is_before else _("Mean of later periods")


def _tabulate_estimates(rows: dict, names: list[str]) -> pd.DataFrame:
    index = pd.MultiIndex.from_tuples(list(rows), names=names)
    return pd.DataFrame(map(astuple, rows.values()), index, ESTIMATE_COLUMNS)
