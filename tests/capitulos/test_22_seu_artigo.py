"""Chapter 22 as a reader uses it: change the `parameters` cell and run the rest."""

import contextlib
import io
import os
import re
from pathlib import Path
from unittest import mock

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

import aula
from livro.base import caderno
from tests.execucao_local import RAIZ, capitulo
from tests.support.analysis import INFERENCE_COLUMNS, get_coefficients, simulate_panel

NOME = "22-seu-artigo"
EXTERNAL_DIRECTORY = Path(os.environ.get("AULA_EXTERNOS", ""))
requires_external = pytest.mark.skipif(
    not EXTERNAL_DIRECTORY.name, reason="AULA_EXTERNOS is not set"
)
pytestmark = pytest.mark.filterwarnings("error")

# The cell as version 2.0.0 shipped it, edited by a reader.
PREVIOUS_PARAMETERS = """
import aula

ARQUIVO = aula.caminho("Plebiscito")
BASE = "voto ~ sexo"
FORMULAS = [BASE]
GRUPO = None
PESOS = None
LEITURA = {}

TEMPO = None
SIM = "sim"
ROTULOS = {"sexo = masculino": "Homem", "voto = sim": "Vota sim"}
UNIDADES = {}
FONTE = "elaboração própria"
"""


def list_cells():
    return list(caderno.de_codigo(caderno.ler(RAIZ / "chapters" / f"{NOME}.ipynb")))


@pytest.fixture
def run_template(tmp_path, monkeypatch):
    """Run from the `parameters` cell to the export, and return the notebook's variables."""
    monkeypatch.chdir(tmp_path)

    def run(source=None, **parameters):
        cells, namespace = list_cells(), {}
        start = next(i for i, cell in enumerate(cells) if "parameters" in caderno.etiquetas(cell))
        end = next(i for i, cell in enumerate(cells) if "artigo.exportar" in cell.source)
        mpl.use("agg")
        with (
            contextlib.redirect_stdout(io.StringIO()),
            mock.patch.object(plt, "show", lambda: plt.close("all")),
            mpl.rc_context(),
        ):
            exec(source or cells[start].source, namespace)
            namespace |= {"GRUPO": None} | parameters
            for cell in cells[start + 1 : end + 1]:
                exec(cell.source, namespace)
        return namespace

    return run


def run_join(namespace):
    for cell in list_cells():
        if cell.id in ("juntar", "sem-par", "zeros"):
            exec(cell.source, namespace)


def read_atlas():
    return aula.ler_tabela(EXTERNAL_DIRECTORY / "municipios" / "atlas_municipios_2010.csv")


def test_example_matches_statsmodels_and_the_hand_calculation():
    chapter, schools = capitulo(NOME), aula.carregar("Escolas")
    interest = chapter["resultado"].interesse
    expected = [
        smf.ols(f, schools).fit().params["I(alunos / professores)"] for f in chapter["FORMULAS"]
    ]
    np.testing.assert_allclose(interest["estimativa"], expected)
    assert interest["ep"].iloc[0] == pytest.approx(np.linalg.norm(chapter["mudancas"]))
    assert list(interest["ate"] < 0) == [True, False, False]
    assert list(chapter["tabela_2"].casas.loc["Efeitos fixos de condado"]) == ["não", "não", "sim"]


def test_other_designs_give_the_values_of_chapters_19_and_20():
    chapter = capitulo(NOME)
    assert round(chapter["painel"].interesse["estimativa"].item(), 2) == -0.64
    assert round(chapter["retorno"].interesse["estimativa"].item(), 3) == 0.132
    events = chapter["estudo"].eventos
    truth = 0.3 * np.clip(events.index - 2014, 0, None)
    assert ((events["de"] < truth) & (truth < events["ate"])).sum() == 10


def test_join_gives_zero_only_to_those_in_the_query():
    chapter = capitulo(NOME)
    cases = chapter["municipios"].set_index("nome")["casos"]
    assert cases.to_dict() == {"Alfa": 36, "Beta": 180, "Gama": 0}
    assert (len(chapter["so_ibge"]), len(chapter["so_tabnet"])) == (2, 2)

    namespace = {"aula": aula, "ibge": chapter["ibge"].copy()}
    namespace["tabnet"] = chapter["tabnet"].assign(casos=[np.nan, 180, 5, 2])
    run_join(namespace)
    np.testing.assert_array_equal(namespace["municipios"]["casos"], [np.nan, 180, 0])


def test_parameters_cell_of_the_previous_release_still_runs(run_template):
    namespace = run_template(PREVIOUS_PARAMETERS)
    table = namespace["tabela_2"].casas
    assert list(table) == ["(1) MPL", "(1) Logit"]
    assert list(table.index[:2]) == ["Resposta", "Homem"] and table.iloc[0, 0] == "Vota sim"
    np.testing.assert_allclose(*namespace["interesse"][["estimativa", "ep"]].to_numpy(), rtol=1e-3)


def test_event_study_exports_its_plot(run_template):
    label = r"R$ <b> \x$"
    simulate_panel(period_count=11).rename(columns={"ano": label}).to_csv("minha.csv", index=False)
    formula = f"y ~ tratado:C({label}, Treatment(2002)) | mun + {label}"
    namespace = run_template(ARQUIVO="minha.csv", FORMULAS=[formula], GRUPO="mun")
    stems = {path.stem for path in namespace["pasta"].glob("*.png")}
    assert stems == {"eventos", "residuos", "influencia"}
    axes = namespace["figuras"]["eventos"].axes[0]
    assert axes.get_xlabel() == label
    np.testing.assert_array_equal(
        axes.lines[1].get_ydata(), namespace["resultado"].eventos["estimativa"]
    )


@pytest.mark.completo
@pytest.mark.parametrize(
    ("formulas", "parameters", "row_count"),
    [
        (["y ~ x + z", "y ~ z | x ~ w", "y ~ z | x ~ ruido"], {}, 3),
        (["casos ~ x", "casos ~ x | mun + ano"], {"EXPOSICAO": "pop"}, 2),
        (["y ~ x", "y ~ x + bs(z, df=4)"], {"INTERESSE": ["z", "x"], "ESTRATO": "uf"}, 3),
        (["y ~ C(uf)", "y ~ C(uf) + x"], {"INTERESSE": "uf"}, 11),
    ],
)
def test_figures_are_drawn_for_every_kind_of_model(run_template, formulas, parameters, row_count):
    table = simulate_panel().assign(ruido=lambda t: np.random.default_rng(0).normal(size=len(t)))
    namespace = run_template(ARQUIVO=table, FORMULAS=formulas, GRUPO="mun", **parameters)
    assert len(namespace["figuras"]["coeficientes"].axes[0].get_yticks()) == row_count
    assert len(list(namespace["pasta"].iterdir())) == 9


@pytest.mark.completo
@requires_external
@pytest.mark.parametrize(
    ("name", "degree"), [("Norris", 1), ("Pontius", 2), ("Wampler1", 5), ("Longley", 1)]
)
def test_eight_correct_digits_on_nist_data(run_template, name, degree):
    text = (EXTERNAL_DIRECTORY / "nist" / f"{name}.dat").read_text(encoding="utf-8")
    certified = np.array(re.findall(r"(?m)^\s+B\d+\s+(\S+)\s+(\S+)", text), dtype=float)
    table = pd.read_csv(io.StringIO(text.rpartition("Data:")[2]), sep=r"\s+")
    terms = [*table.columns.drop("y"), *(f"I(x**{power})" for power in range(2, degree + 1))]
    result = run_template(ARQUIVO=table, FORMULAS=["y ~ " + " + ".join(terms)])["resultado"]
    actual = np.roll(get_coefficients(result)["estimativa"], 1)
    np.testing.assert_allclose(actual, certified[:, 0], rtol=1e-8)
    fit, means = (
        result.main_model.fit,
        [c.compute_values().mean() for c in result.main_model.design.columns],
    )
    contrasts = [np.append(np.negative(means), 1), *np.eye(len(terms))]
    classical = [
        np.linalg.norm(fit.compute_influence(c)) * fit.residual_variance**0.5 for c in contrasts
    ]
    # In Wampler1's exact fit, the standard error is only the rounding of the response.
    noise = 1e-13 * table["y"].max() * (name == "Wampler1")
    np.testing.assert_allclose(classical, certified[:, 1], rtol=1e-8, atol=noise)


@pytest.mark.completo
@requires_external
def test_municipalities_with_weights_clusters_and_state_effects(run_template):
    import pyfixest

    votes = aula.ler_tabela(EXTERNAL_DIRECTORY / "municipios" / "eleicao_2018_2t_municipios.csv")
    table = votes.merge(read_atlas().drop(columns="uf_sigla"), on="codmun7", how="left")
    table["parcela"] = table.eval("100 * votos_haddad / (votos_haddad + votos_bolsonaro)")
    formula = "parcela ~ e_anosestudo + np.log(rdpc) + gini + pesotot"
    parameters = {"GRUPO": "uf", "PESOS": "pesotot", "ERRO_PADRAO": "convencional"}
    namespace = run_template(ARQUIVO=table, FORMULAS=[formula, f"{formula} + C(uf)"], **parameters)
    complete = table.dropna(subset="gini").groupby("uf").filter(lambda state: len(state) > 1)
    expected = pyfixest.feols(f"{formula} | uf", complete, {"CRV1": "uf"}, weights="pesotot").tidy()
    np.testing.assert_allclose(
        get_coefficients(namespace["resultado"]).loc["gini", INFERENCE_COLUMNS],
        expected.loc["gini", ["Estimate", "Std. Error", "2.5%", "97.5%", "Pr(>|t|)"]],
        rtol=1e-6,
    )
    assert namespace["resultado"].ajustes["n"].tolist() == [5565, 5564]
    assert namespace["tabela_1"].casas.loc["pesotot", "Média"] == aula.br(190_755_799 / 5565, 0)


@pytest.mark.completo
@requires_external
def test_join_of_tabnet_with_the_municipalities():
    path = EXTERNAL_DIRECTORY / "tables" / "tabnet_dengue_pr_2024.csv"
    tabnet = aula.ler_tabela(path, traco="zero")
    tabnet = tabnet.rename(columns={tabnet.columns[0]: "Município", "Total": "casos"})
    names = {"codmun7": "codigo", "municipio": "nome", "pesotot": "populacao"}
    namespace = {"aula": aula, "ibge": read_atlas().rename(columns=names), "tabnet": tabnet}
    run_join(namespace)
    joined, unmatched = namespace["municipios"], namespace["so_tabnet"]
    assert len(joined) == 399  # those of Paraná
    assert (joined["casos"] == 0).sum() == 399 - len(tabnet) + len(unmatched) > 0
    assert joined["casos"].sum() + unmatched["casos"].sum() == tabnet["casos"].sum()


def test_figure_shows_the_selected_standard_error(figura_interativa):
    figure, schools = figura_interativa(NOME, "22.3"), aula.carregar("Escolas")
    model = smf.ols("nota_matematica ~ I(alunos / professores)", schools)
    clustered = {"cov_type": "cluster", "cov_kwds": {"groups": schools["condado"].factorize()[0]}}
    for name, options in {
        "clássico": {},
        "robusto": {"cov_type": "HC1"},
        "convencional": clustered,
    }.items():
        figure.mover(tipo=name)
        assert f"EP = {aula.br(model.fit(**options).bse.iloc[1], 3)}" in figure.textos()
