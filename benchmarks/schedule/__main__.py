import json

import click

from benchmarks.schedule.compare import compare
from benchmarks.schedule.memories import MODELS
from benchmarks.schedule.report import summary, tables
from benchmarks.schedule.term import draw_student
from benchmarks.schedule.unseen_memories import UNSEEN_MODELS


@click.command()
@click.option("--students", type=click.IntRange(min=1), default=200, show_default=True)
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, for each true memory.")
@click.option("--shared-difficulty", is_flag=True, help="Let the whole class find the same questions hard.")
@click.option("--unseen", is_flag=True, help="Use two memories that the planner was never fitted to.")
def main(students: int, seed: int, as_json: bool, shared_difficulty: bool, unseen: bool) -> None:
    """Simulate a term under Reprise's schedule, Leitner boxes, SM-2 and FSRS."""
    cohort = [draw_student(seed, number, shared_difficulty) for number in range(students)]
    results = {name: compare(model, cohort) for name, model in (UNSEEN_MODELS if unseen else MODELS).items()}
    if as_json:
        for name, result in results.items():
            click.echo(json.dumps(summary(name, result)))
    else:
        click.echo(tables(results))


if __name__ == "__main__":
    main()
