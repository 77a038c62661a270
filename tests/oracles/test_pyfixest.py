"""With conventional errors, `aula.artigo` gives pyfixest's numbers."""

import re

import numpy as np
import pyfixest
import pytest
from linearmodels.iv import IV2SLS

import aula
from tests.support.analysis import (
    INFERENCE_COLUMNS,
    estimate,
    get_coefficients,
    simulate_cross_section,
    simulate_panel,
)

pytestmark = pytest.mark.filterwarnings("ignore:.*(singleton|separation).*:UserWarning")


def assert_same_inference(result, expected, tolerance=1e-6):
    table = expected.tidy().rename(index={"Intercept": "Intercepto"})
    table = table[["Estimate", "Std. Error", "2.5%", "97.5%", "Pr(>|t|)"]]
    actual = get_coefficients(result).loc[table.index, INFERENCE_COLUMNS]
    np.testing.assert_allclose(actual, table, rtol=tolerance, atol=1e-7)
    assert result.ajustes["n"].iloc[-1] == len(expected.resid())


def get_vcov(group):
    return {"CRV1": group} if group else "hetero"


@pytest.mark.parametrize("weights", [None, "pop"])
@pytest.mark.parametrize("group", [False, "mun", "uf"])
@pytest.mark.parametrize(
    "formula",
    [
        "y ~ x + z",
        "y ~ x + z | ano",
        "y ~ x + z | mun + ano",
        "y ~ x + z | mun + uf^ano",
        "y ~ x | mun + ano + uf",
        "y ~ z | x ~ w",
        "y ~ z | mun + ano | x ~ w + v",
    ],
)
def test_linear_models(formula, group, weights):
    table = simulate_panel(missing_share=0.5)
    result = estimate(table, formula, grupo=group, pesos=weights, erro_padrao="convencional")
    demeaner = pyfixest.MapDemeaner(fixef_tol=1e-12)
    # pyfixest is retiring fixest's notation for instruments and for combined effects.
    formula = re.sub(r"(y ~ z)(.*) \| (x ~ .*)", r"\1 + [\3]\2", formula).replace("^", ":")
    expected = pyfixest.feols(formula, table, get_vcov(group), weights=weights, demeaner=demeaner)
    assert_same_inference(result, expected)


@pytest.mark.parametrize("period_count", [2, 12])
def test_indicators_are_absorbed_like_the_bar(period_count):
    table = simulate_panel(period_count=period_count, missing_share=0.4)
    result = estimate(table, "y ~ x + C(mun) + C(ano)", grupo="mun", erro_padrao="convencional")
    assert_same_inference(result, pyfixest.feols("y ~ x | mun + ano", table, get_vcov("mun")), 1e-5)
    assert list(get_coefficients(result).index) == ["x"]
    singleton_count = (table["mun"].value_counts() == 1).sum()
    assert result.ajustes["isoladas"].item() == singleton_count


@pytest.mark.parametrize("group", [False, "mun", "uf"])
@pytest.mark.parametrize("formula", ["casos ~ x + z", "casos ~ x + z | mun + ano"])
def test_poisson(formula, group):
    table = simulate_panel(missing_share=0).eval("log_pop = log(pop)")
    table.loc[table["mun"] < 3, "casos"] = 0
    result = estimate(table, formula, grupo=group, exposicao="pop", erro_padrao="convencional")
    expected = pyfixest.fepois(formula, table, get_vcov(group), offset="log_pop", iwls_tol=1e-12)
    assert_same_inference(result, expected, 1e-4)
    empty_count = (table.groupby("mun")["casos"].transform("sum") == 0).sum()
    assert result.ajustes["sem_casos"].item() == empty_count * ("|" in formula)


def test_newey_west():
    table = simulate_cross_section(100).assign(ano=range(1900, 2000))
    result = estimate(table.sample(frac=1, random_state=0), "y ~ x", erro_padrao="convencional")
    expected = pyfixest.feols("y ~ x", table, "NW", {"lag": 10, "time_id": "ano"})
    np.testing.assert_allclose(get_coefficients(result).loc["x", "ep"], expected.se()["x"])


def test_cluster_jackknife_with_fixed_effects():
    table = simulate_panel(missing_share=0.1)
    unscaled = pyfixest.ssc(k_adj=False, G_adj=False)
    expected = pyfixest.feols("y ~ x + z | mun + ano", table, {"CRV3": "uf"}, ssc=unscaled)
    actual = get_coefficients(estimate(table, "y ~ x + z | mun + ano", grupo="uf"))
    np.testing.assert_allclose(actual["ep"], expected.se(), rtol=1e-5)


def test_card_data_match_linearmodels():
    table = aula.carregar("Faculdade")
    controls = "experiencia + I(experiencia**2) + negro + metropole + sul"
    formula = f"np.log(salario) ~ {controls} | escolaridade ~ perto_faculdade"
    result = estimate(table, formula, erro_padrao="convencional")
    expected = IV2SLS.from_formula(
        f"np.log(salario) ~ 1 + {controls} + [escolaridade ~ perto_faculdade]", table
    ).fit(cov_type="robust", debiased=True)
    np.testing.assert_allclose(
        get_coefficients(result).loc["escolaridade", ["estimativa", "ep"]],
        [expected.params["escolaridade"], expected.std_errors["escolaridade"]],
    )
    assert result.ajustes["f"].item() == pytest.approx(
        expected.first_stage.diagnostics["f.stat"].item()
    )
