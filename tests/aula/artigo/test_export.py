"""The exported files hold the results, keep the reader's text as text and replace nothing."""

import re
import unicodedata
import zipfile
from xml.etree import ElementTree

import openpyxl
import pytest
from matplotlib.figure import Figure

from aula import artigo
from aula.artigo.export.latex import escape_text
from tests.support.analysis import estimate, simulate_cross_section, simulate_panel

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
TABLES = [artigo.Quadro("Título", [["", "(1)"], ["x", "1,5"]], ["Fonte: minha."])]


@pytest.fixture(autouse=True)
def change_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def read_word_part(directory, name):
    with zipfile.ZipFile(directory / "tabelas.docx") as archive:
        return ElementTree.fromstring(archive.read(f"word/{name}.xml"))


@pytest.mark.parametrize(
    ("formula", "parameters"),
    [
        ("y ~ z | mun + ano | x ~ w", {}),
        ("casos ~ x | mun", {"exposicao": "pop"}),
        ("y ~ x", {"estrato": "uf", "pesos": "pop"}),
    ],
)
def test_every_cell_and_note_reaches_the_three_formats(formula, parameters):
    result = estimate(simulate_panel(), formula, grupo="mun", **parameters)
    table, paragraph = artigo.lado_a_lado(result), artigo.paragrafo(result)
    directory = artigo.exportar([table], paragraph, {})
    cells = [cell for row in table.linhas for cell in row if cell != ""] + table.notas
    assert list(read_word_part(directory, "document").itertext())[1:] == [
        *map(str, cells),
        paragraph,
    ]
    source = (directory / "tabelas.tex").read_text(encoding="utf-8")
    assert [cell for cell in cells if f"{{{escape_text(str(cell))}}}" not in source] == []
    sheet = openpyxl.load_workbook(directory / "tabelas.xlsx").active
    values = [value for row in sheet.values for value in row if value]
    assert values == [c if isinstance(c, str) else pytest.approx(c.value) for c in cells]


def test_column_names_stay_text():
    y, x, z = "Óbitos (R$ ^_ US$)", r"=1+1 <b> & 5% \x {a}", "[renda média]"
    table = simulate_cross_section().rename(columns={"y": y, "x": x, "z": z})
    result = estimate(table, f"{y} ~ {x} + np.log({z}) + `{z}`", rotulos={z: "12,5\x07"})
    directory = artigo.exportar([artigo.lado_a_lado(result)], artigo.paragrafo(result), {})
    assert {x, y, "12,5 "} <= set(read_word_part(directory, "document").itertext())
    cell = openpyxl.load_workbook(directory / "tabelas.xlsx").active["A3"]
    assert (cell.value, cell.data_type) == (x, "s")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('diz "a"', r"diz \textquotedbl{}a\textquotedbl{}"),
        ("√x", r"$\surd$x"),
        (unicodedata.normalize("NFD", "ação"), "ação"),
        ("Δ CO₂ ≥ R$ 5", r"$\Delta$ CO$_2$ $\geq$ R\$ 5"),
        ("5% \\x", r"5\% \textbackslash{}x"),
        ("中", "[U+4E2D]"),
    ],
)
def test_latex_escapes(text, expected):
    directory = artigo.exportar([artigo.Quadro("T", [["", text]], [])], "", {})
    assert f"{{{expected}}}" in (directory / "tabelas.tex").read_text(encoding="utf-8")


def test_word_file_is_a4_in_brazilian_portuguese():
    directory = artigo.exportar(TABLES, "", {})
    page = read_word_part(directory, "document").find(f".//{WORD}pgSz")
    millimetres = [round(int(page.get(WORD + side)) / 1440 * 25.4) for side in "wh"]
    assert millimetres == [210, 297]
    assert read_word_part(directory, "styles").find(f".//{WORD}lang").get(f"{WORD}val") == "pt-BR"


def test_export_neither_replaces_nor_accumulates(tmp_path):
    directory = artigo.exportar(TABLES, "Um resultado.", {})
    (directory / "tabelas.docx").write_bytes(b"edited")
    assert artigo.exportar(TABLES, "Um resultado.", {}) == directory
    assert artigo.exportar(TABLES, "Outro resultado.", {}) != directory
    assert (directory / "tabelas.docx").read_bytes() == b"edited"
    assert len(list(tmp_path.glob("resultados/*/*"))) == 6


def test_current_figure_has_the_highest_version():
    def export_titles(*titles):
        for title in titles:
            figure = Figure(figsize=(1, 1))
            figure.suptitle(title)
            directory = artigo.exportar(TABLES, "", {"mapa": figure})
        return directory, {
            path.stem: re.search("<!-- (.*) -->", path.read_text(encoding="utf-8"))[1]
            for path in directory.glob("*.svg")
            if path.with_suffix(".png").exists()
        }

    directory, titles = export_titles("a", "a", "b", "b", "a")
    assert titles == {"mapa": "a", "mapa_v2": "b", "mapa_v3": "a"}
    (directory / "mapa_v2.png").unlink()
    (directory / "mapa_v3.svg").write_text("<!-- edited -->", encoding="utf-8")
    assert export_titles("a", "c")[1] == {"mapa": "a", "mapa_v3": "edited", "mapa_v4": "c"}
