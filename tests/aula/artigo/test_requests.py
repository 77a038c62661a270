"""A parameter is obeyed, or refused with the values that explain why."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from aula import artigo
from aula.artigo.dependence import Caveat
from aula.artigo.errors import (
    CodeError,
    DataError,
    DependenceError,
    FormulaError,
    IdentificationError,
    InterestError,
    LimitError,
    ParameterError,
    SeparationError,
    SpuriousRegressionError,
)
from aula.artigo.time_index import MONTHS
from aula.codigos import STATE_CODES
from tests.support.analysis import (
    estimate,
    get_coefficients,
    simulate_cross_section,
    simulate_panel,
)

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def table():
    table = simulate_cross_section().eval("dobro = 2 * x + 1").eval("lei = uf > 30")
    generator = np.random.default_rng(1)
    return table.assign(
        fixa=0.1,
        texto=table["z"].map("{:.1f}".format).str.replace(".", ","),
        branco=table["zona"].replace("mata", " "),
        pais="Brasil",
        vazia=np.nan,
        lado=table["lei"],
        capital=table["uf"] == 35,
        MUNIC_RES=410000 + table.index,
        V2010=table["pop"],
        fuma=generator.choice([1, 2, 9], 240),
        nota=generator.choice([*range(11), 95, 97, 98], 240),
        nome=[f"n{index}" for index in table.index],
        lugar=np.resize(sorted(STATE_CODES), 240) * 10**5 + table.index,
        casos=table["pop"] * (table["zona"] != "mata"),
    )


@pytest.mark.parametrize(
    ("formula", "parameters", "error_type", "values"),
    [
        ("y ~ x + dobro", {}, IdentificationError, {"term": "dobro", "sources": ["x"]}),
        (
            "y ~ lei + C(uf)",
            {"grupo": "uf"},
            IdentificationError,
            {"term": "lei", "sources": ["uf"]},
        ),
        ("y ~ x + lei | uf", {}, IdentificationError, {"term": "lei", "sources": ["uf"]}),
        ("y ~ x + fixa", {}, IdentificationError, {"term": "fixa", "sources": []}),
        ("y ~ x | nome", {}, IdentificationError, {"terms": ["nome"]}),
        ("y ~ x + pais", {}, DataError, {"term": "pais"}),
        ("fixa ~ x", {}, DataError, {"term": "fixa"}),
        ("y ~ x + uf", {}, CodeError, {"column": "uf"}),
        ("y ~ x + lugar", {}, CodeError, {"column": "lugar"}),
        ("y ~ x + MUNIC_RES", {}, CodeError, {"column": "MUNIC_RES"}),
        ("y ~ x + V2010", {}, CodeError, {"column": "V2010"}),
        ("V2010 ~ x", {}, CodeError, {"column": "V2010"}),
        ("y ~ x + pop", {"grupo": "pop"}, CodeError, {"column": "pop"}),
        ("y ~ x + fuma", {}, CodeError, {"column": "fuma", "codes": [9]}),
        ("fuma ~ x", {}, CodeError, {"column": "fuma", "codes": [9]}),
        ("nota ~ x", {}, CodeError, {"codes": [95, 97, 98]}),
        ("y ~ I(nota / 10)", {}, CodeError, {"codes": [95, 97, 98]}),
        ("I(nota >= 6) ~ x", {}, CodeError, {"codes": [95, 97, 98]}),
        ("y ~ x + C(nota >= 6)", {}, CodeError, {"codes": [95, 97, 98]}),
        ("y ~ lei", {"grupo": "lado"}, DependenceError, {"term": "lei", "group": "lado"}),
        ("y ~ capital", {"grupo": "uf"}, DependenceError, {"term": "capital", "group": "uf"}),
        ("y ~ x.shift(1)", {}, DataError, {"term": "x.shift(1)", "count": 1}),
        ("C(d) ~ x", {}, FormulaError, {"term": "d"}),
        ("pop ~ x", {"sim": 7}, ParameterError, {"value": 7}),
        ("y ~ x", {"sim": 1}, ParameterError, {"value": 1}),
        ("zona ~ x", {"sim": ["rural", "praia"]}, ParameterError, {"absent": ["praia"]}),
        ("y ~ x", {"ausentes": {"nota": [99]}}, ParameterError, {"codes": [99]}),
        ("y ~ x + factor(uf)", {}, FormulaError, {"name": "factor"}),
        ("y ~ x[zona]", {}, FormulaError, {"term": "x[zona]"}),
        ("y ~ x + texto", {}, DataError, {"term": "texto"}),
        ("y ~ x + branco", {}, DataError, {"term": "branco"}),
        ("zona ~ x", {}, ParameterError, {}),
        ("y ~ x + nome", {}, DataError, {"term": "nome", "count": 240}),
        ("y ~ np.log(d)", {}, DataError, {"term": "np.log(d)"}),
        ("np.log(d) ~ x", {}, DataError, {"term": "np.log(d)"}),
        ("np.log(y) ~ x", {}, DataError, {"term": "np.log(y)"}),
        ("y ~ I(x / d)", {}, DataError, {"term": "I(x / d)"}),
        ("y ~ np.log(zona)", {}, FormulaError, {"term": "np.log(zona)"}),
        ("y ~ C(zona, Treatment('praia'))", {}, DataError, {"value": "praia"}),
        ("y ~ C(zona, Poly())", {}, FormulaError, {"term": "C(zona, Poly())"}),
        ("y ~ x + x**2", {}, FormulaError, {"operator": "**"}),
        ("y ~ I(pop^2)", {}, FormulaError, {"operator": "^"}),
        ("y ~ x / z", {}, FormulaError, {"operator": "/"}),
        ("y ~ x - 1", {}, FormulaError, {"operator": "-"}),
        ("y ~ 0 + x", {}, FormulaError, {"operator": "0"}),
        ("y - x ~ z", {}, FormulaError, {"example": "I(a / b)"}),
        ("y ~ x + y", {}, FormulaError, {"term": "y"}),
        ("y ~ x +", {}, FormulaError, {}),
        ("y ~ 1", {}, FormulaError, {}),
        ("y ~ x + 2010", {}, FormulaError, {"term": "2010"}),
        ("y = x", {}, FormulaError, {}),
        ("y ~ d(x)", {}, FormulaError, {"parameter": "TEMPO"}),
        ("y ~ x | x ~ z", {}, FormulaError, {"term": "x"}),
        ("y ~ 1 | x + pop ~ z", {}, FormulaError, {"endogenous_count": 2}),
        ("y ~ 1 | zona ~ x + z", {}, IdentificationError, {"term": "zona"}),
        ("y ~ x | z ~ dobro", {}, IdentificationError, {}),
        ("y ~ zonna", {}, ParameterError, {"column": "zonna", "similar": ["zona"]}),
        ("y ~ C(uf)", {"grupo": "uf"}, InterestError, {}),
        ("y ~ x", {"interesse": "z"}, InterestError, {"name": "z", "terms": ["x"]}),
        ("y ~ bs(z, df=4):lei", {}, InterestError, {"term": "bs(z, df=4):lei"}),
        ("y ~ x", {"grupo": "UF"}, ParameterError, {"column": "UF"}),
        ("y ~ x", {"grupo": "pais"}, ParameterError, {"column": "pais"}),
        ("y ~ x", {"grupo": ["uf", "zona"]}, ParameterError, {"parameter": "GRUPO"}),
        ("y ~ x", {"pesos": "casos"}, DataError, {"column": "casos"}),
        ("y ~ x", {"pesos": "zona"}, DataError, {"column": "zona", "count": 240}),
        ("y ~ x", {"tempo": "pop"}, DependenceError, {"column": "pop"}),
        ("y ~ x", {"tempo": "nome"}, DataError, {"value": "n0"}),
        ("y ~ x", {"erro_padrao": "HC1"}, ParameterError, {"parameter": "ERRO_PADRAO"}),
        ("y ~ x", {"leitura": {"traco": "zero"}}, ParameterError, {"parameter": "LEITURA"}),
        ("y ~ x", {"ausentes": {"notas": [98]}}, ParameterError, {"column": "notas"}),
        ("y ~ x", {"estrato": "uf"}, ParameterError, {"parameter": "GRUPO"}),
        ("y ~ x", {"estrato": "uf", "grupo": "lei"}, DependenceError, {"unit_count": 8}),
        ("y ~ vazia", {}, DataError, {"missing_counts": {"vazia": 240}}),
        ("z ~ x", {"exposicao": "pop"}, DataError, {"term": "z", "count": 240}),
        ("casos ~ x", {"exposicao": "d"}, DataError, {"column": "d"}),
        ("casos ~ x", {"exposicao": "pop", "pesos": "pop"}, ParameterError, {"parameter": "PESOS"}),
        ("casos ~ 1 | x ~ z", {"exposicao": "pop"}, DataError, {"parameter": "EXPOSICAO"}),
        ("casos ~ x + zona", {"exposicao": "pop"}, SeparationError, {"levels": ["mata"]}),
    ],
)
def test_refusal_names_its_cause(table, formula, parameters, error_type, values):
    with pytest.raises(error_type) as error:
        estimate(table, formula, **parameters)
    assert {name: error.value.values[name] for name in values} == values


def test_formulas_must_be_a_list(table):
    with pytest.raises(ParameterError) as error:
        artigo.Pedido(table, "y ~ x")
    assert error.value.values["parameter"] == "FORMULAS"


def test_too_few_rows(table):
    with pytest.raises(IdentificationError) as error:
        estimate(table.head(3), "y ~ x + z")
    assert error.value.values == {"count": 3, "row_count": 3}


@pytest.mark.parametrize("formula", ["y ~ x + C(mun):z", "y ~ x | mun + parceiro"])
def test_size_limits(formula):
    panel = simulate_panel(6100, 2, missing_share=0).assign(
        parceiro=lambda t: (t["mun"] + t["ano"]) % 6100
    )
    with pytest.raises(LimitError) as error:
        estimate(panel, formula, grupo="mun", interesse="x")
    assert error.value.values["count"] > error.value.values["limit"]


def test_each_remedy_for_a_code_works(table):
    valid = table[table["nota"] <= 10]
    for formula, rows, parameters in [
        ("y ~ nota", valid, {"ausentes": {"nota": [95, 97, 98]}}),
        ("y ~ I(nota)", table, {}),
        ("I(fuma) ~ I(V2010)", table, {}),
    ]:
        expected = smf.ols(formula, rows).fit().params.iloc[1]
        assert estimate(table, formula, **parameters).interesse[
            "estimativa"
        ].item() == pytest.approx(expected)
    assert table["nota"].max() == 98


@pytest.mark.parametrize(
    ("values", "codes", "is_quantity"),
    [
        (pd.Categorical([1.0, 2.0, 3.0, 9.0]), [9], False),
        (["01", "02", "03", "09"], 9, False),
        (["a", "b", "c", "NS/NR"], ["ns/nr", "outro"], False),
        (["a", "b", "c", " "], [""], False),
        (["1", "2", "3", "ignorado"], "ignorado", True),
    ],
)
def test_ausentes_drops_the_codes_and_keeps_categories(table, values, codes, is_quantity):
    table["item"] = pd.Series(values).iloc[table.index % 4].set_axis(table.index)
    result = estimate(table, "y ~ item", ausentes={"item": codes})
    assert result.ajustes["n"].item() == 180
    assert len(result.interesse) == (1 if is_quantity else 2)


@pytest.mark.parametrize(("yes", "ones"), [(9, [9]), ("9", [9]), ([9, 10], [9, 10])])
def test_sim_is_obeyed_with_many_codes(table, yes, ones):
    response = estimate(table, "nota ~ x", sim=yes).main_model.design.response
    np.testing.assert_array_equal(response.values, table["nota"].isin(ones))
    assert sorted(response.zeros + ones) == sorted(set(table["nota"]))


def test_sim_ignores_case_and_spaces_and_spares_other_responses(table):
    spellings = np.select(
        [(table["d"] == 1) & (table["z"] > 0.8), table["d"] == 1], ["sim ", "Sim"], "Não"
    )
    result = estimate(table.assign(d=spellings), "y ~ x", "d ~ x", sim="Sim")
    np.testing.assert_array_equal(result.main_model.design.response.values, table["d"])
    np.testing.assert_array_equal(result.models[0].design.response.values, table["y"])


def test_conventional_errors_turn_a_stop_into_a_caveat(table):
    result = estimate(table, "y ~ capital", grupo="uf", erro_padrao="convencional")
    assert result.main_model.caveats == {Caveat.SINGLE_CLUSTER}
    assert "um grupo só" in artigo.paragrafo(result)


@pytest.mark.parametrize("method", [None, "convencional"])
@pytest.mark.parametrize(
    ("unit_count", "period_count", "missing_share", "period"),
    [
        (60, 6, 0.15, "ano"),
        (27, 2, 0, "eleicao"),
        (8, 2, 0, "ano"),
        (3, 40, 0, "ano"),
        (200, 20, 0.75, "vez"),
    ],
)
def test_panel_without_a_group_asks_for_the_unit(
    unit_count, period_count, missing_share, period, method
):
    panel = simulate_panel(unit_count, period_count, missing_share).rename(columns={"ano": period})
    panel = panel[["y", period, "x", "mun"]].sample(frac=1, random_state=0)
    for source in (panel, panel.set_index(["mun", period])):
        with pytest.raises(DependenceError) as error:
            estimate(source, "y ~ x", erro_padrao=method)
        assert error.value.values == {"unit": "mun", "period": period}
    assert estimate(panel, "y ~ x", grupo=False).amostra.clusters is None


def test_panel_clustered_by_period_or_without_a_period_asks_for_the_unit():
    panel = simulate_panel(period_count=3)
    for source, formula, group in [
        (panel, "y ~ x", "ano"),
        (panel[["y", "x", "mun"]], "y ~ x | mun", None),
    ]:
        with pytest.raises(DependenceError) as error:
            estimate(source, formula, grupo=group)
        assert error.value.values["unit"] == "mun"


def test_repeated_cross_sections_are_not_a_panel(table):
    assert (
        estimate(table.assign(ano=np.resize([2010, 2022], 240)), "y ~ x").amostra.time_index is None
    )


def test_time_is_recognised_as_it_usually_comes():
    table, dates = simulate_cross_section(36), pd.date_range("2001", periods=36, freq="MS")
    months = np.resize(MONTHS, 36)
    for columns in [
        {"mes": dates.month, "ano": dates.year},
        {"Ano": dates.year, "Mês": months},
        {"ano_mes": 100 * dates.year + dates.month},
        {"Data de referência": dates.strftime("%d/%m/%Y")},
        {"Mês": [f"{month}/{year}" for month, year in zip(months, dates.year, strict=True)]},
        {"trimestre": [f"{2000 + index // 4}-T{index % 4 + 1}" for index in range(36)]},
        {"t": range(36)},
        {"ref": dates},
        {"ref": dates.to_period("M")},
    ]:
        sample = estimate(table.assign(**columns).sample(frac=1, random_state=0), "y ~ x").amostra
        np.testing.assert_array_equal(sample.dados["x"], table["x"], str(list(columns)))
    assert estimate(table.set_axis(dates), "y ~ x").amostra.time_index
    for other in [{"tempo": np.sort(table["z"])}, {"ano": dates.year}]:
        assert estimate(table.assign(**other), "y ~ x").amostra.time_index is None
    assert estimate(table.assign(t=range(36)), "y ~ x", tempo=False).amostra.time_index is None


def test_date_as_a_predictor_is_a_trend_per_year():
    table = simulate_cross_section(48).assign(data=pd.date_range("2001", periods=48, freq="MS"))
    table["y"] = table.index + table["z"] / 100
    for formula in ["y ~ data", "y ~ data + C(data.dt.month)"]:
        assert estimate(table, formula).interesse["estimativa"].item() == pytest.approx(
            12, rel=1e-3
        )


def test_suggested_differences_run_and_skip_gaps():
    walks = np.exp(np.random.default_rng(0).normal(size=(80, 2)).cumsum(axis=0) / 10)
    table = pd.DataFrame(walks, columns=["PIB real", "x"]).assign(ano=range(1940, 2020))
    table.loc[30, "x"] = np.nan
    with pytest.raises(SpuriousRegressionError) as error:
        estimate(table[::-1], "np.log(PIB real) ~ x + ano")
    result = estimate(table[::-1], error.value.values["suggestion"])
    expected = smf.ols("y ~ x", table.assign(y=np.log(table["PIB real"])).diff()).fit()
    assert get_coefficients(result).loc["d(x)", "estimativa"] == pytest.approx(expected.params["x"])
    assert result.ajustes["n"].item() == expected.nobs == 77


def test_common_trend_asks_for_a_control_that_works():
    table = simulate_cross_section(100).assign(ano=range(100))
    table = table.assign(x=table["x"] + table["ano"] / 20, y=3 * table["z"] + table["ano"] / 20)
    with pytest.raises(SpuriousRegressionError) as error:
        estimate(table, "y ~ x")
    assert estimate(table, f"y ~ x + {error.value.values['time']}").interesse["p"].item() > 0.05


def test_short_series_is_refused():
    with pytest.raises(DependenceError) as error:
        estimate(simulate_cross_section(8).assign(ano=range(8)), "y ~ x")
    assert error.value.values["count"] == 8


def test_large_sample_shows_progress(capsys):
    sample = artigo.preparar_amostra(
        artigo.Pedido(simulate_cross_section(50_000), ["d ~ x", "y ~ x"])
    )
    capsys.readouterr()
    artigo.estimar(sample)
    assert len(capsys.readouterr().out.splitlines()) == 3


def test_removed_name_points_to_the_upgrade():
    with pytest.raises(AttributeError, match="ler_formulas.*capítulo 22"):
        artigo.ler_formulas  # noqa: B018
