from functools import partial
from os import cpu_count
from pathlib import Path
from textwrap import fill

import click
import numpy as np
from threadpoolctl import threadpool_limits

from app.collector import collecting_rarely
from app.parallel import map_in
from app.schedule import fitted
from app.schedule.gains import Situation
from app.schedule.memory import Floats
from app.schedule.network import Network, network_of
from benchmarks.schedule.fitting.classes import draw_class
from benchmarks.schedule.fitting.diary import live
from benchmarks.schedule.fitting.futures import true_gains
from benchmarks.schedule.fitting.regression import Lessons, Regression

_TRIAL_RATE = 0.25  # for a student alone
_BATCHES_PER_CLASS = 150
_MOST_CORRECTION = 4.0  # to a gain in a round; a rare future with many misses would outweigh the rest
_KEPT_PART = 0.35  # of the rounds so far, whose trials still count


@click.command()
@click.option("--rounds", type=click.IntRange(min=1), default=60, show_default=True)
@click.option(
    "--classes", type=click.IntRange(min=1), default=60, show_default=True, help="In the last round."
)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=fitted.__file__)
def main(rounds: int, classes: int, seed: int, out: Path) -> None:
    """Fit the network afresh, by policy iteration, and write it to app/schedule/fitted.py.

    In each round, simulated classes follow the network, which is then fitted to their true gains.
    """
    network, regression, history = _first_network(), Regression(seed), []
    with threadpool_limits(1):
        for number in range(1, rounds + 1):
            count = max(round(classes * (0.25 + 0.75 * number / rounds)), 1)
            taught = map_in(cpu_count() or 1, partial(lessons_of, network, (seed, number)), range(count))
            history.append(Lessons.joined(list(taught)))
            history = history[-1 - int(_KEPT_PART * number) :]
            layers = regression.fit(Lessons.joined(history), _BATCHES_PER_CLASS * count)
            network = network_of(layers)
            click.echo(f"round {number}: {len(history[-1].gains):,} trials in {count} classes")
    out.write_text(_module(layers, f"--rounds {rounds} --classes {classes} --seed {seed}"), "utf-8")


@collecting_rarely()
def lessons_of(network: Network, seed: tuple[int, int], number: int) -> Lessons:
    """From one class. Trials count for most where the choice is close, and the day is not crowded."""
    rng = np.random.default_rng([*seed, number, 2])  # the benchmark's students have shorter seeds
    group = draw_class(rng, number)
    # More choices are tried in a small class, so that large ones do not drown it.
    diary = live(group, network, _TRIAL_RATE / len(group.efforts) ** 0.5, rng)
    trials = [trial for page in diary for trial in page.trials]
    bars = np.array([max(page.bars[trial.student], 0) for page in diary for trial in page.trials])
    supposed = np.array([trial.gain for trial in trials])
    gains = true_gains(group, diary, network, rng).clip(
        supposed - _MOST_CORRECTION, supposed + _MOST_CORRECTION
    )
    inputs = np.reshape([trial.inputs for trial in trials], (-1, len(Situation._fields)))
    weights = 1 / (1 + bars) / (1 + 3 * abs(supposed - bars))
    return Lessons._make(column.astype(np.float32) for column in (inputs, gains, weights))


def _first_network() -> Network:
    """It asks what is slipping, whatever the exam."""
    weights = [-1.0 * (name == "retention") for name in Situation._fields]
    return network_of([[[*weights, -0.7]]])


def _module(layers: list[Floats], options: str) -> str:
    lines = [
        '"""The weights of the network in `gains`. They are generated, so do not edit them.',
        f"\npython -m benchmarks.schedule.fitting {options}\n" + '"""\n',
        "# fmt: off\nLAYERS = (",
    ]
    for layer in layers:
        rows = (f"{tuple(row)}," for row in layer.tolist())
        lines += [
            "    (",
            *(fill(row, 110, initial_indent=" " * 8, subsequent_indent=" " * 9) for row in rows),
        ]
        lines.append("    ),")
    return "\n".join([*lines, ")", ""])


if __name__ == "__main__":
    main()
