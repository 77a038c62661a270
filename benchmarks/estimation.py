"""`aula.artigo` beside pyfixest on the same models and errors, and chapter 22 on large files."""

import contextlib
import io
import multiprocessing
import resource
import statistics
import tempfile
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from aula import artigo, br
from aula.pastas import ORIGINAL
from livro.base import caderno

REPEAT_COUNT = 15
PANEL_FORMULA = "y ~ x + z | mun + ano"
PYFIXEST_NOTATION = {"y ~ z | mun + ano | x ~ w": "y ~ z + [x ~ w] | mun + ano"}


def simulate_panel(unit_count: int, period_count: int) -> pd.DataFrame:
    """An unbalanced panel: a tenth of the rows is missing."""
    generator = np.random.default_rng(unit_count)
    unit, period = np.divmod(np.arange(unit_count * period_count), period_count)
    x, z, instrument, noise = generator.normal(size=(4, len(unit)))
    effect = generator.normal(size=unit_count)[unit]
    population = generator.lognormal(9.5, 1.2, unit_count).round()[unit]
    columns = {"mun": unit, "uf": unit % 27, "ano": 2000 + period, "pop": population, "z": z}
    columns |= {"w": instrument, "x": x + effect + instrument, "y": x - z + effect + noise}
    columns["casos"] = generator.poisson(population / 2000 * np.exp(0.1 * x + 0.3 * noise))
    return pd.DataFrame(columns)[generator.random(len(unit)) > 0.1]


def simulate_survey(row_count: int) -> pd.DataFrame:
    """A file shaped like one quarter of PNAD Contínua, with a yes/no response."""
    generator = np.random.default_rng(row_count)
    unit = np.sort(generator.integers(row_count // 30, size=row_count))
    age = generator.integers(14, 90, row_count)
    table = pd.DataFrame({"upa": unit, "estrato": unit // 26, "idade": age})
    table["uf"] = "UF" + (table["estrato"] % 27).astype(str)
    for name, level_count in {"sexo": 2, "cor": 5, "ensino": 7}.items():
        table[name] = generator.choice(list("abcdefg")[:level_count], row_count)
    table["peso"] = generator.lognormal(6, 0.7, row_count).round(3)
    latent = (table["sexo"] == "a") - (age - 40) ** 2 / 600 + generator.logistic(size=row_count)
    return table.assign(ocupado=np.where(latent > 0, "sim", "não"))


def time_alternately(tasks: list[Callable[[], object]], repeat_count: int) -> list[float]:
    """Return each task's median seconds, running them in turn so that they share the noise."""
    seconds: list[list[float]] = [[] for _ in tasks]
    for _ in range(repeat_count):
        for task, samples in zip(tasks, seconds, strict=True):
            start = time.perf_counter()
            task()
            samples.append(time.perf_counter() - start)
    return list(map(statistics.median, seconds))


def estimate(table: pd.DataFrame, formula: str, **parameters: Any) -> pd.DataFrame:
    with contextlib.redirect_stdout(io.StringIO()):
        sample = artigo.preparar_amostra(artigo.Pedido(table, [formula], **parameters))
        return artigo.estimar(sample).coeficientes


def compare_with_pyfixest() -> Iterator[tuple[str, str]]:
    import pyfixest

    national = simulate_panel(5570, 20)
    cases: dict[str, tuple[pd.DataFrame, str, dict[str, Any]]] = {
        "27 × 10": (simulate_panel(27, 10), PANEL_FORMULA, {}),
        "5,570 × 2": (simulate_panel(5570, 2), PANEL_FORMULA, {}),
        "5,570 × 20": (national, PANEL_FORMULA, {}),
        "5,570 × 20, weighted, by state": (
            national,
            PANEL_FORMULA,
            {"pesos": "pop", "grupo": "uf"},
        ),
        "5,570 × 20, state-year effects": (national, "y ~ x + z | mun + uf:ano", {}),
        "5,570 × 20, instrument": (national, "y ~ z | mun + ano | x ~ w", {}),
        "5,570 × 20, Poisson": (national, "casos ~ x + z | mun + ano", {"exposicao": 1}),
        "50,000 × 20": (simulate_panel(50_000, 20), PANEL_FORMULA, {}),
        "27 × 10, jackknife": (simulate_panel(27, 10), PANEL_FORMULA, {"erro_padrao": None}),
        "5,570 × 20, jackknife by state": (
            national,
            PANEL_FORMULA,
            {"erro_padrao": None, "grupo": "uf"},
        ),
    }
    for name, (table, formula, overrides) in cases.items():
        parameters = {"grupo": "mun", "erro_padrao": "convencional"} | overrides
        ours = partial(estimate, table, formula, **parameters)
        theirs = partial(
            pyfixest.fepois if "exposicao" in parameters else pyfixest.feols,
            PYFIXEST_NOTATION.get(formula, formula),
            table,
            vcov={"CRV1" if parameters["erro_padrao"] else "CRV3": parameters["grupo"]},
            weights=parameters.get("pesos"),
        )
        with warnings.catch_warnings(action="ignore"):
            actual = ours().droplevel("modelo").loc["x", ["estimativa", "ep"]]
            # pyfixest scales the jackknife by its small-sample factor, and we do not.
            tolerance = 1e-4 if parameters["erro_padrao"] else 0.05
            np.testing.assert_allclose(actual, theirs().tidy().loc["x"].iloc[:2], rtol=tolerance)
            default = partial(ours, erro_padrao=None)
            repeat_count = REPEAT_COUNT if parameters["erro_padrao"] else 3
            own, other, jackknife = time_alternately([ours, theirs, default], repeat_count)
        yield (
            name,
            f"{br(1000 * own, 0)} ms against {br(1000 * other, 0)} ms, {br(other / own, 1)}× as "
            f"fast; {br(1000 * jackknife, 0)} ms with the default errors",
        )


def run_chapter(directory: Path, parameters: dict[str, Any]) -> tuple[float, float]:
    """Run the whole notebook in this process; return its seconds and peak megabytes."""
    import altair  # noqa: F401
    import matplotlib.pyplot as plt
    import statsmodels.formula.api  # noqa: F401

    def draw_figures() -> None:
        plt.savefig(io.BytesIO())
        plt.close("all")

    plt.switch_backend("agg")
    plt.show = draw_figures  # type: ignore[assignment]
    notebook = caderno.ler(ORIGINAL / "chapters" / "22-seu-artigo.ipynb")
    namespace: dict[str, Any] = {}
    start = time.perf_counter()
    with contextlib.chdir(directory), contextlib.redirect_stdout(io.StringIO()):
        for cell in caderno.de_codigo(notebook):
            exec(cell.source, namespace)
            if "parameters" in caderno.etiquetas(cell):
                namespace |= parameters
    seconds = time.perf_counter() - start
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000


def measure_chapter() -> Iterator[tuple[str, str]]:
    controls = "ocupado ~ sexo + idade + I(idade**2) + cor + ensino"
    panel = {"FORMULAS": ["y ~ x", "y ~ x + z + C(mun) + C(ano)"], "ARQUIVO": "panel.csv"}
    survey = {"FORMULAS": ["ocupado ~ sexo", controls, f"{controls} + uf"], "ARQUIVO": "survey.csv"}
    cases: dict[str, dict[str, Any]] = {
        "the chapter's example": {},
        "panel of 5,570 × 20": panel | {"GRUPO": "mun"},
        "the same, weighted": panel | {"GRUPO": "mun", "PESOS": "pop"},
        "yes/no on 460,000 rows": survey | {"GRUPO": None},
        "the same, weighted and clustered": survey | {"GRUPO": "upa", "PESOS": "peso"},
        "the same, with strata": survey | {"GRUPO": "upa", "PESOS": "peso", "ESTRATO": "estrato"},
    }
    # A child of the fork server does not inherit this process's peak memory.
    context = multiprocessing.get_context("forkserver")
    with (
        tempfile.TemporaryDirectory() as directory,
        ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool,
    ):
        simulate_panel(5570, 20).to_csv(Path(directory, "panel.csv"), index=False)
        simulate_survey(460_000).to_csv(Path(directory, "survey.csv"), index=False)
        baseline = 0.0
        for name, parameters in cases.items():
            seconds, megabytes = pool.submit(run_chapter, Path(directory), parameters).result()
            baseline = baseline or seconds
            ratio = br(seconds / baseline, 1)
            yield name, f"{br(seconds, 1)} s, {ratio}× the example, {br(megabytes, 0)} MB"


def measure() -> Iterator[tuple[str, str]]:
    yield from measure_chapter()
    yield from compare_with_pyfixest()
