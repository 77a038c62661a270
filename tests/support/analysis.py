"""Run `aula.artigo` on a table, and simulate tables for it."""

import contextlib
import io

import numpy as np
import pandas as pd

from aula import artigo

INFERENCE_COLUMNS = ["estimativa", "ep", "de", "ate", "p"]


def estimate(table, *formulas, **parameters):
    with contextlib.redirect_stdout(io.StringIO()):
        return artigo.estimar(artigo.preparar_amostra(artigo.Pedido(table, formulas, **parameters)))


def get_coefficients(result):
    """The coefficients of the table's last column."""
    return result.coeficientes.loc[result.models[-1].name]


def simulate_cross_section(row_count=240):
    generator = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "x": generator.normal(size=row_count),
            "z": generator.random(row_count),
            "pop": generator.integers(1, 6, row_count),
            "zona": generator.choice(["mata", "rural", "urbana"], row_count),
            "uf": generator.choice([11, 23, 29, 31, 35, 41, 43, 52], row_count),
        }
    )
    y = table["x"] + table["uf"] / 20 + generator.normal(size=row_count)
    return table.assign(y=y, d=1 * (y > 1.5))


def simulate_panel(unit_count=60, period_count=6, missing_share=0.15):
    """Units in states, with a count, an instrument and a treatment from 2003 on."""
    generator = np.random.default_rng(1)
    unit, period = np.divmod(np.arange(unit_count * period_count), period_count)
    x, z, w, v, noise = generator.normal(size=(5, len(unit)))
    effect = generator.normal(size=unit_count)[unit]
    population = generator.lognormal(9, 1, unit_count).round()[unit]
    table = pd.DataFrame({"mun": unit, "uf": unit % 12, "ano": 2000 + period, "pop": population})
    table = table.assign(x=x + effect + w + v / 2 + noise / 2, z=z, w=w, v=v)
    table = table.assign(tratado=1 * (unit % 5 < 2), depois=1 * (period >= 3))
    table["y"] = table.eval("x - z + 2 * tratado * depois") + effect + noise * (1 + abs(z))
    table["casos"] = generator.poisson(population / 3000 * np.exp(0.2 * x + effect / 2 + noise / 3))
    return table[generator.random(len(unit)) >= missing_share].reset_index(drop=True)
