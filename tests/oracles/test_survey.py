"""With ESTRATO, `aula.artigo` gives the numbers of R's survey package."""

import io
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from aula import artigo
from tests.support.analysis import INFERENCE_COLUMNS, estimate, get_coefficients

pytestmark = pytest.mark.completo

SCRIPT = """
suppressMessages(library(survey))
options(survey.lonely.psu = "adjust")
arguments <- commandArgs(TRUE)
table <- read.csv(file("stdin"))
design <- svydesign(as.formula(arguments[1]), strata = ~estrato, weights = ~peso, data = table,
                    nest = TRUE)
fit <- svyglm(as.formula(arguments[2]), design, family = get(arguments[3])(),
              control = list(epsilon = 1e-13))
write.csv(cbind(coef(fit), SE(fit), confint(fit), coef(summary(fit))[, 4]), stdout())
"""


@pytest.fixture(scope="module")
def run_survey(tmp_path_factory):
    probe = ["Rscript", "-e", "library(survey)"]
    if not shutil.which("Rscript") or subprocess.run(probe, capture_output=True).returncode:
        pytest.skip("R with the survey package is not installed")
    script = tmp_path_factory.mktemp("survey") / "fit.R"
    script.write_text(SCRIPT, encoding="utf-8")

    def run(table, units, formula, family):
        command = ["Rscript", script, units, formula, family]
        output = subprocess.check_output(command, input=table.to_csv(index=False), encoding="utf-8")
        return pd.read_csv(io.StringIO(output), index_col=0).loc[["x", "z"]]

    return run


def simulate_survey():
    """Unit numbers repeat across strata, one stratum has a single unit, and some lose all rows."""
    generator = np.random.default_rng(2)
    unit_counts = [1, *generator.integers(2, 7, 14)]
    units = [(stratum, unit) for stratum, count in enumerate(unit_counts) for unit in range(count)]
    sizes = generator.integers(5, 25, len(units))
    table = pd.DataFrame(np.repeat(units, sizes, axis=0), columns=["estrato", "upa"])
    shock = np.repeat(generator.normal(size=len(units)), sizes)
    x, z, noise = generator.normal(size=(3, len(table)))
    table = table.assign(x=x + shock, z=z, peso=generator.lognormal(5, 0.8, len(table)))
    table = table.assign(regiao=table["estrato"] % 4, anos=generator.uniform(1, 3, len(table)))
    table["y"] = x + shock + table["estrato"] / 5 + noise
    table["casos"] = generator.poisson(table["anos"] * np.exp(x / 3 + shock / 2))
    table.loc[(table["upa"] == 2) & (table["estrato"] < 8) | (z > 1.5), "z"] = np.nan
    return table


@pytest.mark.parametrize(
    ("formula", "parameters", "units", "r_formula", "family"),
    [
        ("y ~ x + z", {"grupo": "upa"}, "~upa", "y ~ x + z", "gaussian"),
        ("y ~ x + z", {"grupo": False}, "~1", "y ~ x + z", "gaussian"),
        ("y ~ x + z | regiao", {"grupo": "upa"}, "~upa", "y ~ x + z + factor(regiao)", "gaussian"),
        (
            "casos ~ x + z",
            {"grupo": "upa", "exposicao": "anos"},
            "~upa",
            "casos ~ x + z + offset(log(anos))",
            "quasipoisson",
        ),
    ],
)
def test_matches_svyglm(run_survey, formula, parameters, units, r_formula, family):
    table = simulate_survey()
    result = estimate(table, formula, estrato="estrato", pesos="peso", **parameters)
    actual = get_coefficients(result).loc[["x", "z"], INFERENCE_COLUMNS]
    np.testing.assert_allclose(actual, run_survey(table, units, r_formula, family), rtol=1e-5)
    assert "15 estratos" in artigo.paragrafo(result)
    assert "15 estratos" in " ".join(artigo.lado_a_lado(result).notas)
