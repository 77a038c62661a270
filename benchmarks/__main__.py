"""Mede o livro, sempre ao lado de uma referência: `python -m benchmarks [MEDIDA ...]`."""

import argparse
import os
import platform
import tempfile
from pathlib import Path

from aula.comando import falar_utf8
from benchmarks import construcao, estimation, figuras, leitura, lite, modelos, modulo, peso, turma
from benchmarks.livros import Livro


def principal() -> None:
    falar_utf8()
    with tempfile.TemporaryDirectory() as pasta:
        nosso, padrao = Livro(Path(pasta) / "nosso"), Livro(Path(pasta) / "padrao", padrao=True)
        medidas = {
            "construcao": lambda: construcao.medir(nosso, padrao),
            "peso": lambda: peso.medir(nosso.site(), padrao.site()),
            "figuras": lambda: figuras.medir(nosso.site()),
            "modulo": modulo.medir,
            "leitura": leitura.medir,
            "modelos": modelos.medir,
            "estimacao": estimation.measure,
            "lite": lambda: lite.medir(nosso.raiz),
            "publicacao": lambda: construcao.publicar(nosso, Path(pasta) / "curto"),
            "turma": turma.medir,
            "repeticao": lambda: construcao.repetir(nosso),
        }
        leitor = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
        ajuda = f"{', '.join(medidas)}; se omitidas, todas menos a última"
        leitor.add_argument("medidas", nargs="*", metavar="MEDIDA", help=ajuda)
        pedidas = leitor.parse_args().medidas or list(medidas)[:-1]
        if desconhecidas := set(pedidas) - medidas.keys():
            leitor.error(f"não há {', '.join(desconhecidas)}. Escolha entre {', '.join(medidas)}.")
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} núcleos")
        for nome in pedidas:
            print(f"\n{nome}", flush=True)
            for medida, valor in medidas[nome]():
                print(f"  {medida}: {valor}", flush=True)


if __name__ == "__main__":
    principal()
