"""O que vence a execução de um caderno, e o que não vence."""

import pytest

from livro.execucao import chave
from tests.apoio import escrever_caderno


def calcular(raiz, codigo=">>> x = 1", prosa="# Um"):
    arquivo = escrever_caderno(raiz / "um.ipynb", prosa, codigo)
    return chave.chave(arquivo, arquivo.read_bytes(), chave.entradas(raiz))


@pytest.mark.parametrize(
    "nome", ["dados/a.csv", "base.sqlite", "chapters/fundo/modulo.py", "dados/resultados/a.csv"]
)
def test_arquivo_que_surge_ganha_conteudo_ou_muda(tmp_path, nome):
    (tmp_path / nome).parent.mkdir(parents=True, exist_ok=True)
    chaves = {calcular(tmp_path)}
    for conteudo in (b"", b"1", b"2"):
        (tmp_path / nome).write_bytes(conteudo)
        chaves.add(calcular(tmp_path))
    assert len(chaves) == 4


@pytest.mark.parametrize("nome", ["../fora.csv", "listas/turma.csv", ".oculto.csv"])
def test_arquivo_citado_no_codigo_conta_onde_estiver(tmp_path, nome):
    raiz = tmp_path / "meu-livro"
    (raiz / "listas").mkdir(parents=True)
    codigo = f">>> print(open('{nome}').read(), '~ninguem/a.b', '{'x.' * 3000}')"
    chaves = {calcular(raiz, codigo)}
    for conteudo in (b"1", b"2"):
        (raiz / nome).write_bytes(conteudo)
        chaves.add(calcular(raiz, codigo))
    assert len(chaves) == 3


def test_prosa_so_conta_para_quem_pode_le_la(tmp_path):
    (tmp_path / "nota.md").write_bytes(b"antes")
    antes = calcular(tmp_path), calcular(tmp_path, ">>> !cat nota.md")
    (tmp_path / "nota.md").write_bytes(b"depois")
    assert calcular(tmp_path, prosa="# Outro") == antes[0]
    assert calcular(tmp_path, ">>> !cat nota.md") != antes[1]


@pytest.mark.parametrize(
    "nome", ["_build/a", ".git/a", "env/pyvenv.cfg", "chapters/resultados/artigo-0123abcd/a"]
)
def test_o_que_e_gerado_nao_conta(tmp_path, nome):
    antes = calcular(tmp_path)
    (tmp_path / nome).parent.mkdir(parents=True)
    (tmp_path / nome).touch()
    assert calcular(tmp_path) == antes


def test_biblioteca_nova_e_codigo_de_aula_contam(tmp_path, monkeypatch):
    ambientes = {chave.ambiente.__wrapped__()}
    (tmp_path / "biblioteca-2.0.dist-info").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    ambientes.add(chave.ambiente.__wrapped__())
    monkeypatch.setattr("aula.pastas.PACOTE", tmp_path)
    for nome in ("formato.py", "aula.mo"):
        for codigo in (b"x = 1", b"x = 2"):
            (tmp_path / nome).write_bytes(codigo)
            ambientes.add(chave.ambiente.__wrapped__())
    assert len(ambientes) == 6
