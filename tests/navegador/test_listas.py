"""No navegador, com inteiros de 32 bits e outras versões, as listas dão os mesmos números."""

import io
import zipfile
from base64 import b64encode

from aula.exercicios import julgar
from aula.pastas import list_package_files
from benchmarks.turma import preencher
from livro.base.caderno import de_codigo
from livro.listas.entrega import REGISTRADA, ler_valores
from livro.listas.lista import Lista
from tests.apoio import RAIZ, servir

MATRICULA = "202700123456789"  # Não cabe em 32 bits.
EXECUTAR = """async ([codigo, curso]) => {
  const { loadPyodide } = await import("./pyodide.mjs");
  const linhas = [];
  const python = await loadPyodide({ stdout: (linha) => linhas.push(linha) });
  await python.loadPackage(["pandas", "scikit-learn", "statsmodels", "charset-normalizer"]);
  python.unpackArchive(Uint8Array.from(atob(curso), (c) => c.charCodeAt(0)), "zip");
  python.runPython(codigo);
  return linhas.join("\\n");
}"""


def test_as_respostas_certas_no_navegador_sao_certas_na_correcao(pyodide, abrir):
    with zipfile.ZipFile(curso := io.BytesIO(), "w") as pacote:
        for arquivo in (*list_package_files(), *RAIZ.glob("dados/*.csv")):
            pacote.write(arquivo, arquivo.relative_to(RAIZ))
    codigos, fichas = [], {}
    for lista in map(Lista, sorted(RAIZ.glob("listas/*.ipynb"))):
        certas = {e.numero: e.solucao for e in lista.exercicios.values()}
        codigos += [celula.source for celula in de_codigo(preencher(lista, MATRICULA, certas))]
        fichas |= lista.gabarito(MATRICULA)

    aba = abrir(vigiar=False)
    with servir(pyodide) as endereco:
        aba.goto(endereco)
        impresso = aba.evaluate(
            EXECUTAR, ["\n".join(codigos), b64encode(curso.getvalue()).decode()]
        )
    vereditos = {
        numero: julgar(fichas[numero], ler_valores(valores)).tipo
        for numero, _, valores in REGISTRADA.findall(impresso)
    }
    assert vereditos == dict.fromkeys(fichas, "certo")
