"""The exported tables compile under Brazilian babel, which abnTeX2 loads, and show their labels."""

import shutil
import subprocess
import unicodedata

import pypdf
import pytest

from aula import artigo
from aula.artigo.export import latex

pytestmark = [
    pytest.mark.completo,
    pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed"),
]

DOCUMENT = rf"""\documentclass{{article}}
\usepackage[brazilian]{{babel}}
\usepackage{{lmodern}}
{latex.PACKAGES}
\begin{{document}}
\input{{tabelas}}
\end{{document}}
"""


def compile_tables(tables):
    directory = artigo.exportar(tables, "", {})
    (directory / "main.tex").write_text(DOCUMENT, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "main.tex"]
    process = subprocess.run(command, cwd=directory, capture_output=True)
    log = process.stdout.decode(errors="replace")
    assert process.returncode == 0, log
    return log, "".join(
        page.extract_text() for page in pypdf.PdfReader(directory / "main.pdf").pages
    )


def test_labels_stay_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    labels = ['Diz "a" e "-b"', "[renda]", "*x", r"\input{x}", "a--b<<c", "50% & #1_{2}", "√x"]
    rows = [["", "(1)"], *([label, "1"] for label in labels)]
    rows.append([unicodedata.normalize("NFD", "Saúde"), "1"])
    _log, text = compile_tables([artigo.Quadro('O "título"', rows, ['Fonte: "IBGE".'])])
    assert [label for label in [*labels, "Saúde", '"IBGE"'] if label not in text] == []


def test_every_character_compiles_and_a_wide_table_fits(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code_points = [*range(0x500), *range(0x2000, 0x2300), 0x4E2D, 0xFB01, 0x1F600]
    rows = [list(map(chr, code_points[start : start + 40])) for start in range(0, 2040, 40)]
    tables = [
        artigo.Quadro(f"T{i}", rows[i : i + 17], ["".join(map(chr, code_points[-3:]))])
        for i in (0, 17, 34)
    ]
    log, text = compile_tables(tables)
    assert "Overfull \\hbox" not in log
    assert "[U+1F600]" in text
