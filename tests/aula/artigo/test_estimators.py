"""Estimates and default errors, against statsmodels and against refitting by brute force."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import optimize, stats

from aula import artigo
from aula.artigo.covariance import jackknife
from aula.artigo.errors import SeparationError
from tests.support.analysis import (
    estimate,
    get_coefficients,
    simulate_cross_section,
    simulate_panel,
)

pytestmark = pytest.mark.filterwarnings("error")


def compute_jackknife_weights(design, weights, groups):
    """Row g, times y, is the change in coefficient 1 when the model is refitted without group g."""

    def solve(row_weights):
        return np.linalg.pinv(design * np.sqrt(row_weights)[:, None], 1e-10)[1] * np.sqrt(
            row_weights
        )

    full = solve(weights)
    return full, np.array([solve(weights * (groups != g)) - full for g in np.unique(groups)])


def build_design(table, effects):
    indicators = pd.get_dummies(table[effects].astype(str), drop_first=True) if effects else None
    return sm.add_constant(pd.concat([table[["x", "z"]], indicators], axis=1)).to_numpy(float)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize(
    ("effects", "group"),
    [
        ([], False),
        ([], "uf"),
        (["ano"], False),
        (["ano"], "mun"),
        (["mun", "ano"], "mun"),
        (["mun", "ano"], "uf"),
    ],
)
def test_jackknife_equals_refitting(effects, group, weighted):
    table = simulate_panel(24, 5, missing_share=0.1)
    weights = table["pop"].to_numpy() ** weighted
    groups = table[group].to_numpy() if group else np.arange(len(table))
    full, changes = compute_jackknife_weights(build_design(table, effects), weights, groups)
    formula = " | ".join(filter(None, ["y ~ x + z", " + ".join(effects)]))
    result = estimate(table, formula, grupo=group, pesos="pop" if weighted else None)
    expected = [full @ table["y"], np.linalg.norm(changes @ table["y"].to_numpy())]
    np.testing.assert_allclose(get_coefficients(result).loc["x", ["estimativa", "ep"]], expected)


def test_effects_too_large_for_columns_change_the_error_little(monkeypatch):
    table, formula = simulate_panel(240, 4), "y ~ x + z | mun + uf^ano"
    exact = estimate(table, formula, grupo="mun").interesse
    monkeypatch.setattr(jackknife, "MAX_INDICATOR_COUNT", 0)
    approximate = estimate(table, formula, grupo="mun").interesse
    assert 0 < abs(approximate["ep"].item() / exact["ep"].item() - 1) < 0.02


@pytest.mark.parametrize("group", [False, "uf"])
def test_effective_degrees_give_the_simulated_critical_value(group):
    table = simulate_panel(60, 2, missing_share=0)
    table.loc[0, ["pop", "x"]] = table["pop"].sum() / 2, 6
    groups = table[group].to_numpy() if group else np.arange(len(table))
    full, changes = compute_jackknife_weights(
        build_design(table, []), table["pop"].to_numpy(), groups
    )
    own, shared = np.random.default_rng(0).normal(size=(2, len(table), 40_000))
    critical = max(
        np.quantile(abs(full @ errors) / np.linalg.norm(changes @ errors, axis=0), 0.95)
        for errors in (own, own + shared[groups])
    )
    degrees = estimate(table, "y ~ x + z", grupo=group, pesos="pop").interesse["gl"].item()
    assert degrees < 8
    assert stats.t.ppf(0.975, degrees) == pytest.approx(critical, rel=0.03)


def test_disconnected_fixed_effects_match_indicators():
    table = simulate_panel().eval("ano = ano + 100 * (mun % 2)")
    expected = smf.ols("y ~ x + z + C(mun) + C(ano)", table)
    coefficients = np.linalg.lstsq(expected.exog, expected.endog)[0][-2:]
    result = estimate(table, "y ~ x + z | mun + ano", grupo="mun")
    np.testing.assert_allclose(get_coefficients(result)["estimativa"], coefficients)
    assert result.main_model.fit.parameter_count == np.linalg.matrix_rank(expected.exog)


def test_singletons_are_dropped_until_none_is_left():
    extra = pd.DataFrame({"mun": [90, 90, 91], "ano": [2000, 1990, 2001], "x": 1.0, "y": [1, 9, 4]})
    table = simulate_panel(missing_share=0)[list(extra)]
    result = estimate(pd.concat([table, extra]), "y ~ x", "y ~ x | mun + ano", grupo="mun")
    assert result.ajustes[["n", "isoladas"]].to_numpy().tolist() == [[363, 0], [360, 3]]


@pytest.mark.parametrize("instruments", [["w"], ["w", "v"]])
@pytest.mark.parametrize("group", [False, "uf"])
def test_anderson_rubin_ends_are_where_the_test_starts_rejecting(instruments, group):
    table, names = simulate_panel(), " + ".join(instruments)
    table["y"] *= 1e6
    result = estimate(table, f"y ~ z | x ~ {names}", grupo=group, erro_padrao="convencional")
    errors = (
        {"cov_type": "cluster", "cov_kwds": {"groups": table["uf"]}}
        if group
        else {"cov_type": "HC1"}
    )

    def run_f_test(response):
        fit = smf.ols(f"response ~ z + {names}", table.assign(response=response))
        return fit.fit(use_t=True, **errors).f_test(", ".join(instruments))

    lower, upper, p_value = result.interesse.iloc[0][["de", "ate", "p"]]
    assert lower < result.interesse["estimativa"].item() < upper
    for value, expected in [(lower, 0.05), (upper, 0.05), (0, p_value)]:
        assert run_f_test(table["y"] - value * table["x"]).pvalue == pytest.approx(expected)
    assert result.ajustes["f"].item() == pytest.approx(run_f_test(table["x"]).fvalue)


def test_anderson_rubin_set_can_be_unbounded_or_empty():
    table = simulate_panel().assign(ruido=lambda t: np.random.default_rng(0).normal(size=len(t)))
    weak = estimate(table, "y ~ z | x ~ ruido", grupo="mun")
    assert weak.interesse[["de", "ate"]].to_numpy().tolist() == [[-np.inf, np.inf]]
    assert "ilimitado" in artigo.paragrafo(weak)
    invalid = estimate(table.eval("y = y + 5 * v"), "y ~ z | x ~ w + v", grupo="mun")
    assert invalid.interesse[["de", "ate"]].isna().all(axis=None)
    assert "[vazio]" in artigo.lado_a_lado(invalid).casas.to_numpy()


@pytest.mark.parametrize(("zero", "one", "yes"), [(0, 1, None), ("Não", "Sim", None), (2, 1, 1)])
def test_marginal_effects_match_statsmodels(zero, one, yes):
    table = simulate_cross_section().eval("alto = 1 * (z > 0.5)")
    recoded = table.assign(d=np.where(table["d"], one, zero), alto=table["alto"] + 1)
    result = estimate(recoded, "d ~ x + alto", sim=yes, erro_padrao="convencional")
    assert list(result.ajustes.index) == ["(1) MPL", "(1) Logit"]
    fit = smf.logit("d ~ x + alto", table).fit(disp=False, cov_type="HC0")
    expected, actual = fit.get_margeff(dummy=True), get_coefficients(result)
    np.testing.assert_allclose(actual["estimativa"], expected.margeff, rtol=1e-6)
    np.testing.assert_allclose(actual["ep"], expected.margeff_se * np.sqrt(240 / 237), rtol=1e-5)


def test_weighted_logit_with_absorbed_effects_equals_repeating_the_rows():
    table = simulate_cross_section(480).assign(turma=lambda t: t.index % 30)
    formula = "d ~ x + zona + z + I(z**2)"
    result = estimate(
        table, f"{formula} | uf", grupo="turma", pesos="pop", erro_padrao="convencional"
    )
    repeated = table.loc[table.index.repeat(table["pop"])]
    clusters = {"groups": repeated["turma"], "use_correction": False}
    fit = smf.logit(f"{formula} + C(uf)", repeated).fit(
        disp=False, cov_type="cluster", cov_kwds=clusters
    )
    factor = np.sqrt(30 / 29 * 479 / (480 - len(fit.params)))
    expected, actual = fit.get_margeff().summary_frame().loc["x"], get_coefficients(result)
    np.testing.assert_allclose(
        actual.loc["x", ["estimativa", "ep"]], expected.iloc[:2] * [1, factor], rtol=1e-5
    )
    rural, forest = (fit.predict(repeated.assign(zona=zone)) for zone in ["rural", "mata"])
    assert actual.loc["zona = rural", "estimativa"] == pytest.approx((rural - forest).mean())
    assert "z" not in actual.index


def test_separation_agrees_with_linear_programming():
    generator, outcomes = np.random.default_rng(0), set()
    for _ in range(60):
        x, z = generator.integers(-3, 4, size=(2, 16))
        d = 1 * (x + z + generator.normal(size=16) > 0)
        signed = np.column_stack([np.ones(16), x, z]) * (2 * d[:, None] - 1)
        best = optimize.linprog(-signed.sum(axis=0), -signed, np.zeros(16), bounds=(-1, 1))
        result = estimate(pd.DataFrame({"d": d, "x": x, "z": z}), "d ~ I(x) + I(z)", grupo=False)
        is_separated = isinstance(result.main_model.logit_failure, SeparationError)
        assert is_separated == (-best.fun > 1e-7) == (len(result.models) == 1)
        outcomes.add(is_separated)
    assert outcomes == {False, True}


@pytest.mark.parametrize("formula", ["d ~ x + vila", "d ~ x | vila"])
def test_separated_logit_leaves_the_linear_model(formula):
    table = simulate_cross_section()
    table["vila"] = np.where(table["y"] > 3.5, "c", np.resize(["a", "b"], 240))
    result = estimate(table, formula)
    assert result.main_model.logit_failure.values["levels"] == ["c"]
    expected = smf.ols("d ~ x + vila", table).fit().params["x"]
    assert get_coefficients(result).loc["x", "estimativa"] == pytest.approx(expected)
    assert str(result.main_model.logit_failure) in " ".join(artigo.lado_a_lado(result).notas)


def test_poisson_gives_rate_ratios():
    table = simulate_panel()
    result = estimate(table, "casos ~ x + tratado", exposicao="pop", grupo="mun")
    fit = smf.glm(
        "casos ~ x + tratado", table, family=sm.families.Poisson(), exposure=table["pop"]
    ).fit()
    assert result.interesse["estimativa"].item() == pytest.approx(np.exp(fit.params["x"]))
    values = {row[0]: row[1] for row in artigo.lado_a_lado(result).linhas}
    actual = [values[name].value for name in ("Taxa de base", "x", "tratado")]
    np.testing.assert_allclose(actual, np.exp(fit.params))


@pytest.mark.parametrize("formula", ["y ~ x + z + C(uf)", "y ~ x + z | uf"])
def test_influence_equals_dropping_the_row(formula):
    table = simulate_cross_section()
    result = estimate(table, formula, pesos="pop")
    diagnostics, row = result.diagnostico, result.diagnostico["mudanca"].abs().idxmax()
    full, without = (
        smf.wls("y ~ x + z + C(uf)", t, weights=t["pop"]) for t in (table, table.drop(row - 1))
    )
    change = diagnostics.loc[row, "mudanca"] * result.interesse["ep"].item()
    assert change == pytest.approx(without.fit().params["x"] - full.fit().params["x"])
    influence = sm.OLS(full.wendog, full.wexog).fit().get_influence()
    np.testing.assert_allclose(diagnostics["cook"], influence.cooks_distance[0])
    assert result.ajustes["r2"].item() == pytest.approx(full.fit().rsquared)


def test_control_that_rests_on_one_cluster_has_no_error():
    table = simulate_cross_section().eval("capital = 1 * (uf == 35)")
    errors = get_coefficients(estimate(table, "y ~ x + capital", grupo="uf"))["ep"]
    assert errors.isna().to_dict() == {"x": False, "capital": True, "Intercepto": False}
