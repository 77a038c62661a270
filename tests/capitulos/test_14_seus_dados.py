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
from sklearn.preprocessing import StandardScaler

import aula
from livro.base import caderno
from tests.execucao_local import RAIZ, blocos_de_codigo, capitulo

NOME = "14-seus-dados"
EXTERNOS = os.environ.get("AULA_EXTERNOS", "")
com_externos = pytest.mark.skipif(not EXTERNOS, reason="AULA_EXTERNOS não aponta para os arquivos")
pytestmark = pytest.mark.filterwarnings("error")


def desenhar():
    plt.gcf().canvas.draw()
    plt.close("all")


def executar(variaveis, de, ate="coeficientes = "):
    """As células de código, da que contém `de` à que contém `ate`."""
    lido = caderno.ler(RAIZ / "chapters" / f"{NOME}.ipynb")
    fontes = [c.source for c in lido.cells if c.cell_type == "code"]
    inicio, fim = (next(i for i, f in enumerate(fontes) if trecho in f) for trecho in (de, ate))
    mpl.use("agg")
    with (
        contextlib.redirect_stdout(io.StringIO()) as saida,
        mock.patch.object(plt, "show", desenhar),
    ):
        for fonte in fontes[inicio : fim + 1]:
            exec(fonte, variaveis)
    variaveis["impresso"] = variaveis.get("impresso", "") + saida.getvalue()
    return variaveis


@pytest.fixture
def conferir(tmp_path):
    """Roda o roteiro em outra tabela, sem o que vem antes dele, até o fim das conferências."""

    def rodar(tabela, resposta, preditores, grupo=None, novas=(), **parametros):
        if isinstance(tabela, pd.DataFrame):
            tabela.to_csv(tmp_path / "minha.csv", sep=";", decimal=",", index=False)
            tabela = tmp_path / "minha.csv"
        variaveis = executar({}, "ARQUIVO = ", "ARQUIVO = ")
        variaveis.update(ARQUIVO=tabela, RESPOSTA=resposta, PREDITORES=preditores, GRUPO=grupo)
        variaveis.update(parametros)
        executar(variaveis, "**LEITURA", "**LEITURA")
        with np.errstate(divide="ignore"):
            variaveis["dados"] = variaveis["dados"].assign(**dict(novas))
        return executar(variaveis, "def exigir", "extremos = ")

    return rodar


@pytest.fixture
def roteiro(conferir):
    return lambda *pedido: executar(conferir(*pedido), "Sorteio = ")


@pytest.fixture
def descrever(conferir):
    """Pula a previsão, de que os coeficientes não dependem."""

    def rodar(*pedido, **parametros):
        variaveis = conferir(*pedido, **parametros) | {"StandardScaler": StandardScaler, "casas": 2}
        return executar(variaveis, "completas = ")

    return rodar


def simulada(n=120):
    rng = np.random.default_rng(0)
    tabela = pd.DataFrame(
        {
            "pop": rng.integers(10**5, 10**8, n),
            "taxa": rng.random(n),
            "zona": rng.choice(["rural", "urbana"], n),
            "uf": rng.choice(list("ABCDEFGH"), n),
            "nome": [f"lugar {i}" for i in range(n)],
            "bairro": [f"bairro {i % 200}" for i in range(n)],
            "turma": np.arange(n) % 7,
            "venceu": np.arange(n) % 2,
            "linha": np.arange(n) + 1,
            "id_aluno": np.arange(n) * 13 + 70,
            "lugar": np.arange(n) * 13 + 3500105,
        }
    )
    sinal = 2e-8 * tabela["pop"] + 3 * tabela["taxa"] + (tabela["zona"] == "rural")
    return tabela.assign(y=sinal + rng.normal(0, 0.1, n), fixa=0.1)


def test_os_arquivos_de_exemplo_voltam_aos_dados_do_livro():
    execucao, escolas = capitulo(NOME), aula.carregar("Escolas")
    assert execucao["planilha"]["Alunos"].tolist() == escolas["alunos"].tolist()
    assert execucao["tabulacao"]["Total"].sum() == escolas["alunos"].sum()
    assert "As leituras coincidem? sim" in execucao.impresso


def test_os_arquivos_de_exemplo_ficam_fora_do_livro():
    assert not capitulo(NOME)["pasta"].resolve().is_relative_to(RAIZ)


def test_o_bloco_do_xlsx_devolve_a_tabela_gravada(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    aula.carregar("Escolas").to_excel("escolas.xlsx", sheet_name="Distritos", index=False)
    variaveis = {"aula": aula}
    (bloco,) = blocos_de_codigo(NOME, "xlsx")
    exec(bloco, variaveis)
    pd.testing.assert_frame_equal(variaveis["distritos"], aula.carregar("Escolas"), rtol=1e-14)


def test_coeficientes_iguais_aos_do_statsmodels():
    execucao = capitulo(NOME)
    ajuste = smf.ols(
        "nota_matematica ~ renda + pct_merenda + pct_aprendizes_ingles + gasto_por_aluno + series",
        aula.carregar("Escolas"),
    ).fit()
    nossos = [execucao["intercepto"], *execucao["coeficientes"]]
    np.testing.assert_allclose(nossos, ajuste.params.iloc[[0, 2, 3, 4, 5, 1]], rtol=1e-8)


def test_nenhum_condado_fica_dos_dois_lados():
    execucao = capitulo(NOME)
    grupos, treino = execucao["grupos"].to_numpy(), execucao["treino"]
    assert not set(grupos[treino]) & set(grupos[execucao["teste"]])
    for dentro, fora in execucao["dobras"]:
        assert not set(grupos[treino][dentro]) & set(grupos[treino][fora])


@pytest.mark.parametrize(("grupo", "escala"), [(None, 1e9), ("uf", 1e-6)])
def test_tabela_baguncada(roteiro, grupo, escala):
    tabela = simulada().assign(copia=lambda d: d["taxa"], vazia=np.nan)
    tabela["y"] *= escala
    tabela.loc[:3, "y"] = np.nan
    tabela.loc[4:8, "pop"] = np.nan
    tabela.loc[9:11, "zona"] = None
    tabela.loc[12, "zona"] = "ilha"
    tabela.loc[13, "uf"] = None
    resposta = r"gasto em R$ ^_ \x US$"  # Como fórmula, derrubaria o matplotlib.
    preditores = ["pop", "taxa", "zona", "fixa", "copia", "vazia", "taxa"]
    fim = roteiro(tabela.rename(columns={"y": resposta}), resposta, preditores, grupo)

    assert len(fim["y"]) == (115 if grupo else 116)
    assert "colunas constantes: fixa, vazia" in fim["impresso"]
    assert "linhas completas: 108 de 120" in fim["impresso"]
    assert "sem pop: 5\nsem zona: 3" in fim["impresso"]
    assert "não identificados: taxa, copia" in fim["impresso"]
    estimados = fim["coeficientes"] / escala
    assert list(estimados.index) == ["pop", "zona_rural", "zona_urbana"]
    assert estimados["pop"] == pytest.approx(2e-8, rel=0.1)
    assert estimados["zona_rural"] - estimados["zona_urbana"] == pytest.approx(1, rel=0.1)
    erros = fim["por_dobra"].mean()
    assert (erros.drop("média") < erros["média"] / 2).all()


def test_so_categorias_e_nenhum_sinal(roteiro):
    fim = roteiro(simulada(), "taxa", ["uf"])
    assert fim["placar"].loc[fim["escolhido"], "RMSE"] > 0.9 * fim["placar"].loc["média", "RMSE"]


def test_avisa_dos_totais(conferir):
    tabela = simulada(30)[["nome", "pop", "taxa"]].assign(Total=lambda d: d["pop"] + d["taxa"])
    tabela.loc[30] = ["Brasil", *tabela.iloc[:, 1:].sum()]
    impresso = conferir(tabela, "pop", ["Total"])["impresso"]
    assert "linha de total?" in impresso
    assert "há um total entre os preditores" in impresso


def test_avisa_do_grupo_entre_os_preditores(conferir):
    assert (
        "o grupo é também preditor" in conferir(simulada(), "y", ["taxa", "uf"], "uf")["impresso"]
    )
    assert "Atenção" not in capitulo(NOME).impresso


@pytest.mark.parametrize(
    ("n", "pedido", "mensagem"),
    [
        (60, ("y", ["txa"]), "Não há coluna 'txa'. Escolha entre: .*'taxa'"),
        (60, ("Y", ["taxa"]), "Não há coluna 'Y'"),
        (60, ("y", ["taxa"], "UF"), "Não há coluna 'UF'"),
        (60, ("y", "taxa"), "deve ser uma lista"),
        (60, ("uf", ["taxa"]), "'uf' é texto"),
        (60, ("zona", ["taxa"]), "'zona' só tem dois valores"),
        (60, ("venceu", ["taxa"]), "'venceu' só tem dois valores"),
        (60, ("y", ["taxa", "turma"], "turma"), "'turma' é o grupo"),
        (60, ("y", ["id_aluno"]), "'id_aluno' parece um código"),
        (60, ("y", ["linha"]), "'linha' parece um código"),
        (60, ("y", ["lugar"]), "'lugar' parece um código"),
        (60, ("y", ["fuma"]), r"'fuma', os valores \[9\]"),
        (60, ("fuma", ["taxa"]), r"'fuma', os valores \[9\]"),
        (60, ("id_aluno", ["taxa"]), "A resposta 'id_aluno' parece um código"),
        (600, ("y", ["bairro"]), "'bairro' tem 200 categorias"),
        (60, ("y", ["taxa", "y"]), "não pode ser preditor"),
        (60, ("y", ["nome"]), "'nome' tem 60 categorias"),
        (60, ("y", ["fixa"]), "nenhum preditor que varie"),
        (60, ("y", []), "nenhum preditor que varie"),
        (60, ("fixa", ["taxa"]), "'fixa' é constante"),
        (60, ("y", ["taxa"], "zona"), "menos de 5 grupos"),
        (8, ("y", ["taxa"]), "Poucas linhas: há 8"),
        (1, ("y", ["taxa"]), "Poucas linhas: há 1"),
    ],
)
def test_pedido_errado_tem_mensagem_clara(conferir, n, pedido, mensagem):
    with pytest.raises(ValueError, match=mensagem):
        conferir(simulada(n).assign(fuma=np.resize([1, 2, 9], n)), *pedido)


def test_as_saidas_que_a_mensagem_do_codigo_oferece(descrever):
    tabela = simulada().rename(columns={"turma": "cod_turma"})
    with pytest.raises(ValueError, match="parece um código") as erro:
        descrever(tabela, "y", ["cod_turma"])
    leitura = eval(re.search(r"LEITURA = (\{.*\})", str(erro.value))[1])
    assert len(descrever(tabela, "y", ["cod_turma"], LEITURA=leitura)["coeficientes"]) == 6
    assert (
        len(descrever(tabela, "y", ["cod_turma"], QUANTIDADES=["cod_turma"])["coeficientes"]) == 1
    )


def test_codes_apart_from_a_scale_stop_and_the_suggested_line_removes_them(conferir):
    table = simulada().assign(nota=lambda t: np.resize([*range(11), 95, 97, 98], len(t)))
    with pytest.raises(ValueError, match=r"\[95, 97, 98\]") as error:
        conferir(table, "y", ["nota"])
    exec(str(error.value).splitlines()[-1], {"dados": table, "np": np})
    printed = conferir(table, "y", ["nota"])["impresso"]
    assert "nota: 0; 1; 2; 3; 4; 5; 6; 7; 8; 9; 10\n" in printed


@pytest.mark.parametrize("pedido", [("log", ["taxa"]), ("y", ["log"])])
def test_logaritmo_de_zero(conferir, pedido):
    with pytest.raises(ValueError, match="'log' tem valores infinitos.*logaritmo de zero"):
        conferir(simulada(), *pedido, novas={"log": lambda d: np.log(d["turma"])})


@pytest.mark.parametrize(
    "colunas",
    [
        {"ano": np.arange(1900, 2020)},
        {"quando": pd.date_range("2000", periods=120, freq="MS").strftime("%d/%m/%Y")},
        {"y": np.random.default_rng(0).normal(size=120).cumsum()},
    ],
    ids=["anos", "datas", "passeio"],
)
def test_avisa_das_linhas_em_ordem_de_tempo(conferir, colunas):
    impresso = conferir(simulada().assign(**colunas), "y", ["taxa"])["impresso"]
    assert ("Se seguem o tempo" if "y" in colunas else "parecem seguir o tempo") in impresso
    assert "Atenção" not in conferir(simulada(), "y", ["taxa"])["impresso"]


def test_lacunas_em_um_controle_nao_trocam_o_sinal_de_outro_preditor(descrever):
    renda, ruido, erro = np.random.default_rng(0).normal(size=(3, 500))
    tabela = pd.DataFrame({"renda": renda, "estudo": renda + 0.5 * ruido})
    tabela["y"] = -4 * renda + 0.3 * tabela["estudo"] + 0.1 * erro
    tabela.loc[::10, "renda"] = np.nan
    assert smf.ols("y ~ renda + estudo", tabela.fillna(tabela.median())).fit().params["estudo"] < 0
    fim = descrever(tabela, "y", ["renda", "estudo"])
    assert "linhas completas: 450 de 500" in fim["impresso"]
    np.testing.assert_allclose(fim["coeficientes"], [-4, 0.3], atol=0.03)


@pytest.mark.parametrize("rotulos", ["ABCDEFGH", "HCAGBFDE"])
def test_preditor_constante_no_estado_fica_sem_numero(descrever, rotulos):
    tabela = simulada()
    tabela["aliquota"] = tabela["uf"].map(lambda uf: ord(uf) / 7)
    certo = smf.ols("y ~ taxa + uf", tabela).fit().params["taxa"]
    tabela["uf"] = tabela["uf"].map(dict(zip("ABCDEFGH", rotulos, strict=True)))
    fim = descrever(tabela, "y", ["taxa", "aliquota", "uf"])
    assert fim["coeficientes"].to_dict() == {"taxa": pytest.approx(certo)}
    assert "não identificados: aliquota, uf_B" in fim["impresso"]
    assert "intercepto" not in fim["impresso"]


@com_externos
@pytest.mark.completo
def test_mortalidade_com_um_decimo_da_renda_apagado(descrever):
    atlas = pd.read_csv(Path(EXTERNOS) / "municipios" / "atlas_municipios_2010.csv")
    tabela = atlas[["mort1", "e_anosestudo", "gini"]].assign(renda=np.log(atlas["rdpc"]))
    for semente in range(20):
        apagar = np.random.default_rng(semente).random(len(tabela)) < 0.1
        furada = tabela.assign(renda=tabela["renda"].mask(apagar))
        fim = descrever(furada, "mort1", ["renda", "e_anosestudo", "gini"])
        certos = smf.ols("mort1 ~ renda + e_anosestudo + gini", furada).fit().params
        np.testing.assert_allclose([fim["intercepto"], *fim["coeficientes"]], certos)
        assert fim["coeficientes"]["e_anosestudo"] == pytest.approx(0.10, abs=0.06)


@com_externos
@pytest.mark.completo
@pytest.mark.parametrize("codigo", ["codmun7", "codmun6", "uf"])
def test_codigos_do_atlas(conferir, codigo):
    with pytest.raises(ValueError, match="parece um código"):
        conferir(Path(EXTERNOS) / "municipios" / "atlas_municipios_2010.csv", "mort1", [codigo])


@com_externos
@pytest.mark.completo
@pytest.mark.parametrize(
    ("nome", "grau"), [("Norris", 1), ("Pontius", 2), ("Wampler1", 5), ("Longley", 1)]
)
def test_oito_algarismos_certos_nos_conjuntos_do_nist(descrever, nome, grau):
    texto = (Path(EXTERNOS) / "nist" / f"{nome}.dat").read_text(encoding="utf-8")
    certos = [float(b) for b in re.findall(r"(?m)^\s+B\d+\s+(\S+)", texto)]
    tabela = pd.read_csv(io.StringIO(texto.rpartition("Data:")[2]), sep=r"\s+")
    for k in range(2, grau + 1):
        tabela[f"x{k}"] = tabela["x"] ** k
    preditores = list(tabela.columns.drop("y"))
    fim = descrever(tabela, "y", preditores, QUANTIDADES=preditores)
    np.testing.assert_allclose([fim["intercepto"], *fim["coeficientes"]], certos, rtol=1e-8)


@com_externos
@pytest.mark.completo
def test_expectativa_de_vida_nos_municipios(roteiro):
    atlas = Path(EXTERNOS) / "municipios" / "atlas_municipios_2010.csv"
    fim = roteiro(atlas, "espvida", ["pesotot", "idhm"])
    assert (len(fim["X"]), fim["X"]["pesotot"].sum()) == (5565, 190_755_799)
    previsto = fim["intercepto"] + fim["X"] @ fim["coeficientes"]
    assert 1 - (fim["y"] - previsto).var() / fim["y"].var() == pytest.approx(0.7274, abs=5e-5)


@com_externos
@pytest.mark.completo
def test_votos_com_dobras_por_estado(roteiro):
    pasta = Path(EXTERNOS) / "municipios"
    votos = aula.ler_tabela(pasta / "eleicao_2018_2t_municipios.csv")
    atlas = aula.ler_tabela(pasta / "atlas_municipios_2010.csv").drop(columns="uf_sigla")
    tabela = votos.merge(atlas, on="codmun7", how="left", validate="one_to_one")
    tabela["parcela"] = votos.eval("votos_haddad / (votos_haddad + votos_bolsonaro)")
    preditores = ["pesotot", "rdpc", "gini", "pmpob", "idhm", "idhm_e", "idhm_r", "regiao_nm"]
    fim = roteiro(tabela, "parcela", preditores, "uf_sigla")

    assert len(fim["X"]) == 5570  # Os cinco municípios sem par no Atlas são imputados.
    estados = fim["grupos"].to_numpy()
    assert not set(estados[fim["treino"]]) & set(estados[fim["teste"]])
    assert fim["placar"].loc[fim["escolhido"], "RMSE"] < 0.8 * fim["placar"].loc["média", "RMSE"]
