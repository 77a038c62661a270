"""One column of the results table."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from aula._i18n import _
from aula.artigo.covariance.base import Method
from aula.artigo.dependence import Caveat
from aula.artigo.design import Column, Design
from aula.artigo.errors import AnalysisError
from aula.artigo.estimators import Fit
from aula.artigo.findings import Finding, PeriodMean
from aula.artigo.inference import Estimate
from aula.artigo.instruments import InstrumentTests


class Estimator(Enum):
    LEAST_SQUARES = auto()
    TWO_STAGE = auto()
    POISSON = auto()
    LOGIT = auto()  # reported as average marginal effects


@dataclass(eq=False)
class Model:
    number: int
    estimator: Estimator
    design: Design
    fit: Fit | None  # kept for the diagnostics, which a logit does not have
    method: Method
    coefficients: dict[Column, Estimate]
    findings: dict[Finding, Estimate]
    intercept: Estimate | None = None
    r_squared: float | None = None
    instrument_tests: InstrumentTests | None = None
    caveats: set[Caveat] = field(default_factory=set)
    logit_failure: AnalysisError | None = None  # why a yes/no response has no logit beside it

    @property
    def name(self) -> str:
        suffixes = {
            Estimator.LEAST_SQUARES: _("LPM") if self.design.response.is_binary else "",
            Estimator.TWO_STAGE: _("2SLS"),
            Estimator.POISSON: "Poisson",
            Estimator.LOGIT: "Logit",
        }
        return f"({self.number}) {suffixes[self.estimator]}".strip()

    @property
    def is_poisson(self) -> bool:
        return self.estimator is Estimator.POISSON

    @property
    def is_logit(self) -> bool:
        return self.estimator is Estimator.LOGIT

    @property
    def first_finding(self) -> tuple[Finding, Estimate]:
        return next(item for item in self.findings.items() if item[1].has_error)

    def list_headline_findings(self) -> list[Finding]:
        """Return the findings, with the periods of an event study replaced by their means."""
        events = {finding.term for finding in self.findings if isinstance(finding, PeriodMean)}
        return [f for f in self.findings if f.term not in events or isinstance(f, PeriodMean)]

    def is_instrumented(self, finding: Finding) -> bool:
        return self.instrument_tests is not None and finding.term is self.design.terms[0]

    def report_finding(self, finding: Finding) -> Estimate:
        """For an instrumented variable, use the interval that survives a weak instrument."""
        estimate, tests = self.findings[finding], self.instrument_tests
        if tests and self.is_instrumented(finding):
            return replace(estimate, lower=tests.lower, upper=tests.upper, p_value=tests.p_value)
        return estimate
