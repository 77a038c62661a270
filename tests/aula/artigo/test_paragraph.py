"""The paragraph reports the comparison that was asked for, in the units of the data."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from aula import artigo
from aula.artigo.errors import CodeError, IdentificationError, InterestError
from tests.support.analysis import estimate, simulate_cross_section, simulate_panel

pytestmark = pytest.mark.filterwarnings("error")

NUMBER = r"(-?[\d.]+(?:,\d+)?)"
REPORTED = re.compile(rf"de {NUMBER}[^()]*?«[^»]*» \(intervalo[^:]*: de {NUMBER}%? a {NUMBER}%?\)")


def read_reported(result):
    """Return the estimate and the interval of each sentence, as the reader sees them."""
    # The estimate is the last number before the interval.
    text = re.sub(r"vez de \S+|períodos de \S+ a \S+", "", artigo.paragrafo(result))
    return np.array(
        [
            [float(n.replace(".", "").replace(",", ".")) for n in found]
            for found in REPORTED.findall(text)
        ]
    )


def assert_reported(actual, expected):
    np.testing.assert_allclose(actual, expected, atol=0.015 * np.ptp(expected))


def compute_expected(table, formula, scenarios):
    """The estimate and HC1 interval of a signed sum of statsmodels' predictions."""
    fit = smf.ols(formula, table).fit(cov_type="HC1", use_t=True)
    unit_vectors = np.eye(len(fit.params))
    contrast = 0
    for sign, values in scenarios:
        row = table.head(1).assign(**values)
        original = fit.params.copy()
        gradient = []
        for vector in unit_vectors:
            fit._results.params = vector
            gradient.append(fit.predict(row).item())
        fit._results.params = original.to_numpy()
        contrast = contrast + sign * np.array(gradient)
    test = fit.t_test(contrast)
    return np.array([test.effect.item(), *test.conf_int()[0]])


def move(name, low, high, **fixed):
    return [(1, {name: high, **fixed}), (-1, {name: low, **fixed})]


def move_both(first, second):
    return [(a * b, one | other) for a, one in first for b, other in second]


def to_percent(values):
    return 100 * np.expm1(values)


@pytest.fixture
def table():
    table = simulate_cross_section().eval("renda = exp(y / 2)")
    table["sexo"], table["censo"] = 1 + (table["pop"] > 3), np.resize([2000, 2010], 240)
    return table.assign(idade=(18 + 50 * table["z"]).round(), habitantes=table["renda"] * 1e5)


@pytest.mark.parametrize(
    ("formula", "interest", "scenarios", "convert", "words"),
    [
        ("y ~ x + z", None, move("x", 0, 1), None, "reais em «y»"),
        ("y ~ x + z", "z", move("z", 0, 0.1), None, "0,1 a mais em «z»"),
        ("x ~ habitantes", None, move("habitantes", 0, 1e5), None, "100.000 a mais"),
        ("np.log(renda) ~ sexo", None, move("sexo", 1, 2), to_percent, "igual a 2, em vez de 1"),
        ("y ~ censo", None, move("censo", 2000, 2010), None, "igual a 2010, em vez de 2000"),
        ("np.log10(renda) ~ x", None, move("x", 0, 1), lambda b: 100 * (10**b - 1), "% em «renda»"),
        ("y ~ x + np.log2(z)", "z", move("z", 1, 1.01), None, "1% maior de «z»"),
        ("y ~ I(x / pop) + np.log(pop)", None, move("x", 0, 1, pop=1), None, "uma unidade"),
        ("d ~ zona", None, move("zona", "mata", "rural"), lambda b: 100 * b, "pontos percentuais"),
        (
            "y ~ C(zona, Treatment('urbana'))",
            None,
            move("zona", "urbana", "mata"),
            None,
            "de «urbana»",
        ),
        (
            "y ~ C(zona, Sum())",
            None,
            [(1, {"zona": "mata"}), *((-1 / 3, {"zona": z}) for z in ["mata", "rural", "urbana"])],
            None,
            "média simples",
        ),
        ("y ~ idade + I(idade**2) + x", None, move("idade", 32, 56), None, "56, em vez de 32"),
        ("y ~ x + bs(idade, df=5)", "idade", move("idade", 32, 56), None, "56, em vez de 32"),
        ("y ~ x * sexo", "x", move("x", 0, 1, sexo=1), None, "Com «sexo» igual a 1"),
        ("y ~ sexo * x", "sexo", move("sexo", 1, 2, x=0), None, "Com «x» igual a 0"),
        (
            "y ~ zona + zona:idade",
            "zona",
            move("zona", "mata", "rural", idade=None),
            None,
            "na média",
        ),
        ("y ~ zona + zona:x", "x:zona", move("x", 0, 1, zona="mata"), None, "igual a «mata»"),
        (
            "y ~ sexo * censo",
            "sexo:censo",
            move_both(move("sexo", 1, 2), move("censo", 2000, 2010)),
            None,
            "diferença em diferenças",
        ),
        (
            "np.log(renda) ~ np.log(z) * np.log(idade)",
            "z:idade",
            move_both(move("z", 1, 1.1), move("idade", 20, 22)),
            to_percent,
            "10% maior de «idade»",
        ),
    ],
)
def test_sentence_matches_the_predictions(table, formula, interest, scenarios, convert, words):
    scenarios = [
        (sign, {k: table[k].mean() if v is None else v for k, v in values.items()})
        for sign, values in scenarios
    ]
    expected = compute_expected(table, formula, scenarios)
    result = estimate(
        table, formula, interesse=interest, erro_padrao="convencional", unidades={"y": "reais"}
    )
    assert_reported(read_reported(result)[0], convert(expected) if convert else expected)
    assert words in artigo.paragrafo(result)


def test_powers_of_a_moderator_are_held_at_one_point(table):
    table = table.eval("acima = 1 * (x > 0)")
    formula = "y ~ acima * (x + I(x**2))"
    expected = smf.ols(formula, table).fit().params["acima"]
    actual = estimate(table, formula, interesse="acima").interesse["estimativa"].item()
    assert actual == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("column", ["t", "data"])
def test_groups_without_overlap_are_compared_at_the_cutoff(column):
    series = simulate_cross_section(120).assign(t=range(120))
    series["data"] = pd.date_range("2010", periods=120, freq="MS").strftime("%d/%m/%Y")
    series["y"] = series["z"] / 10 + 3 * (series["t"] >= 80) + (series["t"] - 80).clip(lower=0)
    change = "I(t >= 80)" if column == "t" else "I(data >= '2016-09-01')"
    parameters = {"interesse": change, "tempo": column}
    with pytest.raises(InterestError) as error:
        estimate(series, f"y ~ {change} * {column}", **parameters)
    result = estimate(series, f"y ~ {change} * {error.value.values['suggestion']}", **parameters)
    assert result.interesse["estimativa"].item() == pytest.approx(3, abs=0.05)


@pytest.mark.parametrize(
    ("formula", "interest", "values"),
    [
        ("y ~ tratado:depois", None, {"missing": "depois"}),
        ("y ~ tratado:depois | mun", None, {"missing": "depois"}),
        ("y ~ tratado + x:tratado", "x:tratado", {"missing": "x"}),
        ("y ~ np.log(pop):np.log(ano)", None, {"missing": "np.log(ano)"}),
        ("y ~ tratado + depois + did", None, {"control": "did", "suggestion": "tratado:depois"}),
        ("y ~ x + z + x2", None, {"control": "x2", "suggestion": "I(x**2)"}),
    ],
)
def test_coefficient_that_would_be_misread_is_refused(formula, interest, values):
    panel = simulate_panel().eval("did = tratado * depois").eval("x2 = x**2 / 100")
    with pytest.raises(InterestError) as error:
        estimate(panel, formula, grupo="mun", interesse=interest)
    assert values.items() <= error.value.values.items()


@pytest.mark.parametrize(
    ("code", "error_type"), [(999, CodeError), (-1000, CodeError), (np.nan, IdentificationError)]
)
def test_never_treated_units_are_not_an_event_period(code, error_type):
    panel = simulate_panel(period_count=8)
    panel["evento"] = np.where(panel["tratado"], panel["ano"] - 2003 - panel["mun"] % 2, code)
    with pytest.raises(error_type, match="-1"):
        estimate(panel, "y ~ C(evento, Treatment(-1)) | mun + ano", grupo="mun")


def test_sex_coded_one_and_two():
    table = pd.DataFrame({"y": [10, 11, 12, 20, 21, 22], "sexo": [1, 1, 1, 2, 2, 2]})
    assert read_reported(estimate(table, "y ~ sexo"))[0, 0] == 10


def test_label_that_looks_like_a_logarithm_is_a_plain_column(table):
    renamed = table.rename(columns={"y": "log(a)", "x": "np.log(b)"})
    expected = read_reported(estimate(table, "y ~ x"))
    np.testing.assert_array_equal(
        read_reported(estimate(renamed, "`log(a)` ~ `np.log(b)`")), expected
    )


def test_sum_coding_names_no_reference(table):
    notes = artigo.lado_a_lado(estimate(table, "y ~ x + C(zona, Sum())")).notas
    assert not [note for note in notes if "referência" in note]


@pytest.mark.parametrize("formula", ["y ~ x + z + I(x * z)", "y ~ I(x / pop) + I((x / pop)**2)"])
def test_coefficient_that_cannot_change_alone_is_not_read_as_a_slope(table, formula):
    interest = formula.split("~")[1].split("+")[0]
    assert "associado" not in artigo.paragrafo(estimate(table, formula, interesse=interest))


@pytest.mark.parametrize(
    ("formulas", "suggestion"),
    [
        (["y ~ tratado * depois"], "tratado:depois"),
        (["y ~ tratado + depois + I(tratado * depois)"], "I(tratado * depois)"),
        (["y ~ x + tratado:C(ano, Treatment(2004)) + C(mun) + C(ano)"], "tratado:ano"),
        (["y ~ x + C(evento, Treatment(-1)) + C(mun) + C(ano)"], "evento"),
        (["y ~ C(ano) + x"], "x"),
        (["y ~ x", "y ~ z + x"], "x"),
    ],
)
def test_doubt_is_a_question_whose_suggestion_works(formulas, suggestion):
    panel = simulate_panel(period_count=11)
    panel["evento"] = np.where(panel["tratado"], panel["ano"] - 2005, -1)
    with pytest.raises(InterestError) as error:
        estimate(panel, *formulas, grupo="mun")
    assert error.value.values["suggestion"] == suggestion
    result = estimate(panel, *formulas, grupo="mun", interesse=suggestion)
    assert {finding.term.name for finding in result.main_model.findings} == {suggestion}


@pytest.mark.parametrize(
    "formula",
    [
        "y ~ tratado * depois",
        "y ~ tratado * depois | mun + ano",
        "y ~ tratado + tratado:depois + C(ano)",
    ],
)
def test_difference_in_differences_is_that_of_the_four_means(formula):
    panel = simulate_panel(missing_share=0)
    means = panel.groupby(["tratado", "depois"])["y"].mean()
    expected = means[1, 1] - means[1, 0] - means[0, 1] + means[0, 0]
    result = estimate(panel, formula, grupo="mun", interesse="depois × tratado")
    assert result.interesse["estimativa"].item() == pytest.approx(expected)
    assert read_reported(result)[0, 0] == pytest.approx(expected, abs=0.005)


@pytest.mark.parametrize(
    ("formula", "interest"),
    [
        ("y ~ tratado * C(ano, Treatment(2004))", "tratado:ano"),
        ("y ~ tratado:C(ano, Treatment(2004)) | mun + ano", None),
        ("y ~ C(evento, Treatment(-1)) + C(mun) + C(ano)", "evento"),
        ("y ~ tratado * C(ref, Treatment('2004-01-01'))", "tratado:ref"),
        ("y ~ tratado:C(onda, Treatment('T5')) | mun + onda", None),
        ("y ~ tratado:C(mes, Treatment('mai/2020')) | mun + mes", None),
    ],
)
def test_event_study_reports_every_period(formula, interest):
    panel = simulate_panel(period_count=11, missing_share=0)
    panel["evento"] = np.where(panel["tratado"], panel["ano"] - 2005, -1)
    months = np.array("jan fev mar abr mai jun jul ago set out nov".split())
    panel["mes"] = months[panel["ano"] - 2000] + "/2020"
    panel["ref"] = pd.to_datetime(panel["ano"].astype(str), format="%Y")
    waves = [f"T{number}" for number in range(1, 12)]
    panel["onda"] = pd.Categorical.from_codes(panel["ano"] - 2000, waves, ordered=True)
    gaps = panel.pivot_table("y", "ano", "tratado").diff(axis=1)[1]
    expected = (gaps - gaps[2004]).to_numpy()
    result = estimate(panel, formula, grupo="mun", interesse=interest)
    np.testing.assert_allclose(result.eventos["estimativa"], expected, atol=1e-9)
    np.testing.assert_allclose(
        read_reported(result)[:, 0], [expected[5:].mean(), expected[:4].mean()], atol=0.05
    )
    assert len(result.coeficientes) >= 10


def test_instrument_and_rate_ratio_reach_the_paragraph():
    panel = simulate_panel()
    for result in (
        estimate(panel, "y ~ z | mun | x ~ w", grupo="mun"),
        estimate(panel, "casos ~ x | mun", grupo="mun", exposicao="pop"),
    ):
        assert_reported(
            read_reported(result)[0],
            result.interesse.iloc[0][["estimativa", "de", "ate"]].to_numpy(),
        )
    assert "razão de taxas" in artigo.paragrafo(result)


def test_labels_and_lost_rows_reach_the_notes_and_the_paragraph(table):
    table.loc[:4, "z"] = np.nan
    table.loc[4:6, "uf"] = np.nan
    labels = {"z": "Zê", "uf": "Estado", "pop": "Gente", "zona": "Área", "x": "Xis", "y": "Ípsilon"}
    result = estimate(table, "y ~ x + np.log(z) + zona", grupo="uf", pesos="pop", rotulos=labels)
    notes = " ".join(artigo.lado_a_lado(result).notas + artigo.descritivas(result).notas)
    for text in (notes, artigo.paragrafo(result)):
        assert not re.search(rf"\b({'|'.join(labels)})\b", text)
        assert re.search("233 .* 240 .* 7 .*5 sem «Zê»; 3 sem «Estado»", text)
        assert re.search("«Estado».*CR3.*«Gente»", text)
    assert "Área = mata" in notes


def test_weighted_descriptives_keep_the_mean_municipality():
    panel = simulate_panel(period_count=1)
    rows = artigo.descritivas(estimate(panel, "y ~ x + np.log(pop)", pesos="pop")).linhas
    cells = {row[0]: dict(zip(rows[0], row, strict=True)) for row in rows}
    assert cells["pop"]["Média"].value == pytest.approx(panel["pop"].mean())
    assert cells["pop"]["Média ponderada"] == cells["np.log(pop)"]["Média ponderada"] == ""
    expected = np.average(panel["x"], weights=panel["pop"])
    assert cells["x"]["Média ponderada"].value == pytest.approx(expected)
