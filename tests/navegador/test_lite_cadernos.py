"""Cada caderno imprime no navegador o mesmo que no livro. Um Python só serve a todos."""

import pytest

from livro.base import caderno
from livro.publicacao.lite.nucleo import SOB_DEMANDA
from tests.apoio import CADERNOS, RAIZ
from tests.jupyter_vivo import CadernoVivo, textos

pytestmark = pytest.mark.xdist_group("lite-cadernos")

# Para cada módulo que não vem de saída, o que uma célula precisa dizer para ele ser baixado.
QUEM_TRAZ = {
    "scipy": rf"(import|from) (scipy|sklearn|statsmodels)|import artigo|{SOB_DEMANDA['scipy']}",
    "jinja2": rf"(import|from) (jinja2|altair)|{SOB_DEMANDA['jinja2']}",
    "altair": r"(import|from) altair",
    "python_calamine": SOB_DEMANDA["python-calamine"],
    "openpyxl": SOB_DEMANDA["openpyxl"],
    "xlrd": SOB_DEMANDA["xlrd"],
}
# O que um caderno baixou fica escondido do seguinte, até que uma célula dele o peça.
COMO_NOVO = f"""
def _preparar():
    import re, sys, warnings
    import matplotlib as mpl
    import matplotlib.pyplot as plt

    shell, escondidos, quem_traz = get_ipython(), {{}}, {QUEM_TRAZ!r}
    plt.close(plt.figure())
    estilo, filtros = dict(mpl.rcParams), list(warnings.filters)

    def recomecar():
        shell.reset(new_session=False)
        dict.update(mpl.rcParams, estilo)
        warnings.filters[:] = filtros
        for nome in list(sys.modules) + list(quem_traz):
            if nome.partition(".")[0] in quem_traz and nome not in escondidos:
                escondidos[nome], sys.modules[nome] = sys.modules.get(nome), None

    def revelar(celula):
        pedidos = [m for m in quem_traz if re.search(quem_traz[m], celula.raw_cell, re.M)]
        for nome in [n for n in escondidos if n.partition(".")[0] in pedidos]:
            sys.modules[nome] = escondidos.pop(nome)
            if sys.modules[nome] is None:
                del sys.modules[nome]

    shell.recomecar = recomecar
    shell.events.register("pre_run_cell", revelar)

_preparar()
"""


@pytest.fixture(scope="module")
def python(pyodide, chromium, endereco):
    with chromium.new_context() as janela:
        aba = janela.new_page()
        aba.goto(f"{endereco}lite/notebooks/index.html?path=chapters/{CADERNOS[0]}.ipynb")
        vivo = CadernoVivo(aba)
        assert vivo.executar(COMO_NOVO) == ""
        yield vivo


@pytest.mark.parametrize("nome", CADERNOS)
def test_caderno_imprime_o_mesmo_que_o_livro(python, nome):
    assert python.executar("get_ipython().recomecar()") == ""
    celulas = caderno.de_codigo(caderno.ler(RAIZ / "chapters" / f"{nome}.ipynb"))
    assert [python.executar(c.source) for c in celulas] == list(map(textos, celulas))


def test_national_panel_gives_the_same_paragraph_in_the_browser(python, capsys):
    code = """
import numpy as np, pandas as pd
from aula import artigo
generator = np.random.default_rng(0)
unit, period = np.divmod(np.arange(5570 * 20), 20)
x, noise, chance = generator.normal(size=(3, len(unit)))
table = pd.DataFrame({"mun": 1_100_000 + 751 * unit, "uf": unit % 27, "ano": 2000 + period})
table = table.assign(x=x, y=x + noise, pop=generator.lognormal(9, 1, 5570)[unit])[chance < 1.3]
for formula in ["y ~ x + C(mun) + C(ano)", "y ~ x | mun + uf^ano"]:
    request = artigo.Pedido(table, [formula], grupo="mun", pesos="pop")
    print(artigo.paragrafo(artigo.estimar(artigo.preparar_amostra(request))))
"""
    exec(code, {})
    expected = capsys.readouterr().out
    assert "5.570 grupos" in expected
    assert python.executar(code) == expected


def test_biblioteca_usada_sem_aviso_falta_mesmo_depois_de_baixada(python):
    oculta = "print(__import__('alt' + 'air').__name__)"
    assert python.executar(f"import altair\n{oculta}") == "altair\n"
    python.executar("get_ipython().recomecar()")
    assert "halted" in python.executar(oculta)
