"""With default settings, a 95% interval contains the true coefficient, which is zero.

`pytest tests/oracles/test_coverage.py -rP` prints each design's coverage.
"""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from scipy.signal import lfilter

from aula.artigo.errors import DependenceError, SpuriousRegressionError
from tests.support.analysis import estimate, get_coefficients, simulate_panel

REPLICATION_COUNT = 300
EXTERNAL_DIRECTORY = os.environ.get("AULA_EXTERNOS")
requires_atlas = pytest.mark.skipif(not EXTERNAL_DIRECTORY, reason="AULA_EXTERNOS is not set")


def simulate_intervals(simulate, formula, count=REPLICATION_COUNT, **parameters):
    """Return the estimate and the interval of the first finding in each replication."""
    generator, rows = np.random.default_rng(0), []
    for _ in range(count):
        model = estimate(simulate(generator), formula, **parameters).main_model
        interval = model.report_finding(model.first_finding[0])
        rows.append((interval.value, interval.lower, interval.upper))
    return np.transpose(rows)


def assert_coverage(intervals, minimum, max_width_ratio=2.2):
    """The bound on the width keeps a uselessly wide interval from passing."""
    values, lower, upper = intervals
    coverage = np.mean((lower <= 0) & (upper >= 0))
    width_ratio = np.median(upper - lower) / (2 * 1.96 * values.std())
    print(f"coverage {coverage:.1%}, width {width_ratio:.2f} times the ideal")
    assert coverage >= minimum
    assert width_ratio <= max_width_ratio


def build_municipalities(row_count, state_count=1):
    """One city holds a third of the people and an extreme x; states differ in size and in x."""
    generator = np.random.default_rng(3)
    state_shares = generator.dirichlet(np.full(state_count, 2))
    state = generator.choice(state_count, row_count, p=state_shares)
    population = generator.lognormal(9, 1.2, row_count)
    x = generator.normal(size=row_count) + generator.normal(size=state_count)[state]
    population[0], x[0] = population.sum() / 2, x.mean() + 3 * x.std()
    return pd.DataFrame({"estado": state, "pop": population, "x": x, "lei": 1 * (state % 7 == 0)})


def add_errors(table, generator, between_share=0.0, population_power=0.0):
    state = pd.factorize(table["estado"])[0]
    shared = generator.normal(size=state.max() + 1)[state] * between_share**0.5
    own = generator.normal(size=len(table)) * (1 - between_share) ** 0.5
    return table.assign(y=shared + own * table["pop"] ** population_power)


def simulate_series(generator, length, autoregressive=(), moving_average=()):
    innovations = generator.normal(size=length + 200)
    return lfilter([1, *moving_average], [1, *-np.array(autoregressive)], innovations)[200:]


@pytest.mark.parametrize("population_power", [0, -0.5])
def test_one_state_weighted_by_population(population_power):
    table = build_municipalities(150)
    intervals = simulate_intervals(
        lambda generator: add_errors(table, generator, 0, population_power), "y ~ x", pesos="pop"
    )
    assert_coverage(intervals, 0.92, 3)


def test_conventional_errors_fail_the_same_simulation():
    table = build_municipalities(150)
    _values, lower, upper = simulate_intervals(
        lambda generator: add_errors(table, generator),
        "y ~ x",
        60,
        pesos="pop",
        erro_padrao="convencional",
    )
    assert np.mean((lower <= 0) & (upper >= 0)) < 0.7


@pytest.mark.parametrize(
    ("formula", "weights"), [("y ~ x", None), ("y ~ x", "pop"), ("y ~ lei", None)]
)
def test_clustered_by_27_states(formula, weights):
    table = build_municipalities(600, 27)
    intervals = simulate_intervals(
        lambda generator: add_errors(table, generator, 0.3), formula, grupo="estado", pesos=weights
    )
    assert_coverage(intervals, 0.92)


@pytest.mark.completo
def test_differences_in_differences_with_three_treated_states():
    state, period = np.divmod(np.arange(270), 10)
    table = pd.DataFrame({"estado": state, "ano": period, "x": 1 * (state < 3) * (period > 4)})
    intervals = simulate_intervals(
        lambda generator: table.assign(y=generator.normal(size=(27, 10)).cumsum(axis=1).ravel()),
        "y ~ x | estado + ano",
        1000,
        grupo="estado",
    )
    assert_coverage(intervals, 0.92)


@pytest.mark.completo
def test_overdispersed_counts():
    table = build_municipalities(150)

    def simulate(generator):
        return table.assign(y=generator.poisson(table["pop"] / 500 * generator.gamma(2, 0.5, 150)))

    assert_coverage(simulate_intervals(simulate, "I(y) ~ x", exposicao="pop"), 0.92)


@pytest.mark.completo
def test_weak_instrument():
    def simulate(generator):
        instrument, error, noise = generator.normal(size=(3, 150))
        x = 0.1 * instrument + error + noise / 3
        return pd.DataFrame({"w": instrument, "x": x, "y": error * (1 + abs(instrument))})

    assert_coverage(simulate_intervals(simulate, "y ~ 1 | x ~ w"), 0.92, np.inf)


@pytest.mark.parametrize(
    ("autoregressive", "moving_average"),
    [
        ([0.8], []),
        ([0.5, 0.3], []),
        *(
            pytest.param(*case, marks=pytest.mark.completo)
            for case in [([], []), ([0.5], []), ([], [0.8]), ([0.8], [-0.4])]
        ),
    ],
)
def test_trend_with_autocorrelated_errors(autoregressive, moving_average):
    def simulate(generator):
        y = simulate_series(generator, 100, autoregressive, moving_average)
        return pd.DataFrame({"ano": range(1900, 2000), "y": y})

    assert_coverage(simulate_intervals(simulate, "y ~ ano"), 0.90)


@pytest.mark.parametrize(
    ("length", "drift", "time_column"), [(100, 0, "ano"), (40, 0.4, "ano"), (100, 0, "linha")]
)
def test_independent_random_walks_seldom_give_a_finding(length, drift, time_column):
    generator, finding_count, stop_count = np.random.default_rng(0), 0, 0
    for _ in range(200):
        table = pd.DataFrame(
            generator.normal(drift, size=(length, 2)).cumsum(axis=0), columns=["x", "y"]
        )
        try:
            result = estimate(table.assign(**{time_column: range(length)}), "y ~ x")
            finding_count += result.interesse["p"].item() < 0.05
        except SpuriousRegressionError, DependenceError:
            stop_count += 1
    print(f"findings {finding_count / 200:.1%}, stops {stop_count / 200:.1%}")
    assert finding_count <= 20
    assert stop_count >= 160


def test_stationary_series_are_seldom_stopped():
    generator, stop_count = np.random.default_rng(0), 0
    for _ in range(100):
        x, y = (simulate_series(generator, 100, [0.7]) for _ in range(2))
        try:
            estimate(pd.DataFrame({"ano": range(100), "x": x, "y": y}), "y ~ x")
        except SpuriousRegressionError:
            stop_count += 1
    assert stop_count <= 5


@pytest.mark.parametrize("formula", ["y ~ x + C(mun) + C(ano)", "y ~ x | mun + ano"])
@pytest.mark.parametrize(("method", "cov_type"), [(None, "HC3"), ("convencional", "HC1")])
def test_two_censuses_have_the_error_of_first_differences(formula, method, cov_type):
    table = simulate_panel(500, 2, missing_share=0)
    differences = table.groupby("mun")[["x", "y"]].diff().dropna()
    expected = smf.ols("y ~ x", differences).fit(cov_type=cov_type).bse["x"]
    actual = get_coefficients(estimate(table, formula, grupo="mun", erro_padrao=method))
    assert actual.loc["x", "ep"] == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("formula", ["y ~ x + z", "y ~ tratado + z", "y ~ x + z | mun + ano"])
@pytest.mark.parametrize("unit_count", [80, 3000])
def test_many_balanced_clusters_stay_near_the_conventional_interval(formula, unit_count):
    table = simulate_panel(unit_count, 8, missing_share=0)
    default, conventional = (
        estimate(table, formula, grupo="mun", erro_padrao=method).interesse.eval("ate - de").item()
        for method in (None, "convencional")
    )
    print(f"width ratio {default / conventional:.3f}")
    assert default / conventional == pytest.approx(1, abs=0.05)


@pytest.fixture(scope="module")
def atlas():
    table = pd.read_csv(Path(EXTERNAL_DIRECTORY) / "municipios" / "atlas_municipios_2010.csv")
    return table.rename(columns={"uf_sigla": "estado", "pesotot": "pop"})[
        ["estado", "pop", "gini", "idhm"]
    ]


@pytest.mark.completo
@requires_atlas
@pytest.mark.parametrize(
    ("state", "predictor", "population_power"),
    [
        ("SP", "gini", 0),
        ("SP", "gini", -0.5),
        ("SP", "idhm", 0),
        ("RJ", "idhm", 0),
        ("AM", "idhm", 0),
        ("RR", "gini", 0),
    ],
)
def test_real_state_weighted_by_population(atlas, state, predictor, population_power):
    table = atlas[atlas["estado"] == state]
    intervals = simulate_intervals(
        lambda generator: add_errors(table, generator, 0, population_power),
        f"y ~ {predictor}",
        600,
        pesos="pop",
    )
    assert_coverage(intervals, 0.92)


@pytest.mark.completo
@requires_atlas
@pytest.mark.parametrize(
    ("formula", "weights", "between_share"),
    [
        ("y ~ gini", None, 0.3),
        ("y ~ idhm", None, 0.3),
        ("y ~ idhm", "pop", 0.3),
        ("y ~ idhm", "pop", 0),
        ("y ~ gini | estado", "pop", 0.3),
    ],
)
def test_real_municipalities_clustered_by_state(atlas, formula, weights, between_share):
    intervals = simulate_intervals(
        lambda generator: add_errors(atlas, generator, between_share),
        formula,
        600,
        grupo="estado",
        pesos=weights,
    )
    assert_coverage(intervals, 0.92)
