import numpy as np
import pandas as pd
import pytest

from aula.codigos import STATE_CODES, codigos_especiais, indicio_de_codigo, mostrar_valores

TRES = [1, 2, 3]


@pytest.mark.parametrize(
    ("nome", "valores", "indicio"),
    [
        *(
            (nome, TRES, "o nome")
            for nome in "cod_turma Código aluno_id TP_ESCOLA CS_GESTANT cpf_aluno região".split()
        ),
        *((nome, TRES, "o nome") for nome in ["RACACOR", "Cor/raça", "Estado civil", "uf"]),
        *((nome, TRES, "o nome") for nome in ["escola_id_inep", "Nº do CPF do pai", "uf_ibge"]),
        ("V2010", range(1, 6), "quesito"),
        ("VD4009", range(1, 11), "quesito"),
        ("fuma", [1, 2, 9, np.nan], "o 9, longe"),
        ("satisfação", [1, 2, 3, 4, 5, 99], "o 99, longe"),
        ("lugar", sorted(STATE_CODES), "IBGE"),
        ("lugar", [4106902, 4205407, 4314902], "IBGE"),
        ("lugar", [410690, 410830, 411370], "IBGE"),
    ],
)
def test_codigos(nome, valores, indicio):
    assert indicio in indicio_de_codigo(nome, pd.Series(valores))


@pytest.mark.parametrize(
    ("nome", "valores"),
    [
        *((nome, TRES) for nome in "idade cortes coroa pop_ibge renda_estado co2 vidas".split()),
        ("V2009", range(90)),
        ("filhos", range(10)),
        ("idade", range(21, 30)),
        ("população", [120_000, 190_000, 3_500_000]),
        ("V4032", [0.5, 1.5, 2.5]),
        ("cod_sexo", [1, 2]),
        ("log", [1, 2, -np.inf]),
    ],
)
def test_quantidades(nome, valores):
    assert indicio_de_codigo(nome, pd.Series(valores)) is None


@pytest.mark.parametrize(
    ("scale", "codes"),
    [
        (range(11), [95, 97, 98]),
        (range(11), [50]),
        (range(1, 8), [9]),
        (range(1, 5), [8, 9]),
        (range(1, 6), [77, 88, 99]),
        (range(1, 6), [-1]),
        (range(101), [997, 998, 999]),
        (range(11), [-9, -8, 99]),
        (np.linspace(0.5, 90_000.5, 300), [999_999_999_999]),
        (np.linspace(0.25, 9.75, 50), [-99]),
    ],
)
def test_codes_apart_from_a_scale(scale, codes):
    assert codigos_especiais(pd.Series([*scale, *codes, np.nan] * 5)) == codes


@pytest.mark.parametrize(
    "values",
    [
        [*range(100)] * 5,
        [*range(18, 80), 95, 98] * 5,
        [*range(-5, 6)] * 5,
        [-1, 0, 1, 2] * 5,
        [-2, -1, 1, 2] * 5,
        [0, 10, 25, 50, 75, 99] * 5,
        [0] * 50 + [1] * 30 + [2] * 20 + [3] * 9 + [4] * 5 + [5] * 3 + [6, 8, 15],
    ],
)
def test_scales_and_tails_have_no_codes(values):
    assert codigos_especiais(pd.Series(values)) == []


def test_values_are_listed_or_shown_by_their_extremes(capsys):
    mostrar_valores(
        pd.DataFrame({"nota": np.resize([*range(11), 98], 50), "idade": [*range(49), 999]})
    )
    assert capsys.readouterr().out.splitlines() == [
        "nota: 0; 1; 2; 3; 4; 5; 6; 7; 8; 9; 10; 98",
        "idade: 0; 1; 2 … 47; 48; 999 (50 valores)",
    ]
