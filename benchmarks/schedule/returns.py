"""How often stated returns hold, if every share is done: `python -m benchmarks.schedule.returns`."""

from collections import Counter

import click
import numpy as np

from app.schedule.forecast.chances import Forecast
from app.schedule.pace import Pace
from app.schedule.plan import plan_day
from app.schedule.returns import Return, crowding, stated_return
from benchmarks.schedule.course import Course, date_of
from benchmarks.schedule.memories import sigmoid
from benchmarks.schedule.policies import Classroom, Reprise

COURSES = {
    "75 questions, exam in two weeks": Course(75, 28, exam_day=14),
    "75 questions, exam in six weeks": Course(75, 49, exam_day=42),
    "75 questions, no exam": Course(75, 49),
    "ten more each week, exam in twelve weeks": Course(120, 90, exam_day=83, opening_weekly=10),
    "ten more each week, no exam": Course(120, 84, opening_weekly=10),
}
RIGHT_PARTS = (0.5, 0.7, 0.85, 0.97)


def statements(
    course: Course, right_part: float, seed: int, pace: Pace = "normal"
) -> Counter[tuple[str, bool]]:
    """One student's statements, by kind and by whether they held. Any open at the end are left out."""
    rng = np.random.default_rng(seed)
    chances = [
        sigmoid(np.log(right_part / (1 - right_part)) + z) for z in rng.normal(0, 0.6, course.questions)
    ]
    student = Reprise(Classroom())
    stated: dict[str, Return] = {}
    counts: Counter[tuple[str, bool]] = Counter()
    for day in range(course.days):
        today, syllabus, cohort = date_of(day), course.syllabus(day), student.classroom.cohort_on(day)
        dawn = syllabus, student.memories, today, course.share, Forecast(cohort, student.ability), pace
        due, bars = plan_day(*dawn).due, crowding(*dawn, course.next_opening(day))
        for question, said in list(stated.items()):
            if question in due or said.day == today:
                counts[said.kind, question in due and (said.kind != "on" or said.day == today)] += 1
                del stated[question]
        for question in due:
            student.record(int(question), day, bool(rng.random() < chances[int(question)]))
            memory, forecast = student.memories[question], Forecast(cohort, student.ability)
            stated[question] = stated_return(question, memory, course.exam_days, today, bars, forecast, pace)
    return counts


def held_part(counts: Counter[tuple[str, bool]]) -> float:
    """Of the statements that name a day. "When there is room" cannot fail, so it earns nothing."""
    dated = {key: count for key, count in counts.items() if key[0] != "room"}
    return sum(count for (_, held), count in dated.items() if held) / sum(dated.values())


@click.command()
@click.option("--students", type=click.IntRange(min=1), default=3, show_default=True, help="For each cell.")
def main(students: int) -> None:
    """Print the % of dated statements that held, then the % that were a day / a latest day / neither."""
    click.echo(f"| answers right | {' | '.join(f'{part:.0%}' for part in RIGHT_PARTS)} |")
    click.echo("| --- " * (len(RIGHT_PARTS) + 1) + "|")
    for name, course in COURSES.items():
        cells = []
        for part in RIGHT_PARTS:
            counts = sum(
                (statements(course, part, seed) for seed in range(students)), Counter[tuple[str, bool]]()
            )
            kinds = (
                (counts[kind, True] + counts[kind, False]) / counts.total() for kind in ("on", "by", "room")
            )
            cells.append(
                f"{100 * held_part(counts):.0f} ({' / '.join(f'{100 * kind:.0f}' for kind in kinds)})"
            )
        click.echo(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
