"""Times start-up, and the cycle of question, answer and feedback beside a bare Flask app doing the least."""

import argparse
import contextlib
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks import courses, postgres
from benchmarks.student import Student, free_port, printed_link, running, serving

_ROUNDS, _SECONDS = 9, 1.5


def _cycle(student: Student) -> None:
    givens = courses.GIVENS.search(student.open("/practice?more=1"))
    if not givens:
        raise RuntimeError(f"no question at {student.path} (status {student.status})")
    mean, sd, x = map(int, givens.groups())
    expected = "right" if random.random() < 0.8 else "wrong"
    if student.answer(answer=f"{(x - mean) / sd + 7 * (expected == 'wrong'):.6f}") != expected:
        raise RuntimeError(f"an answer that was {expected} was marked otherwise")


def _rate(students: list[Student]) -> float:
    def count_until(end: float, student: Student) -> int:
        count = 0
        while time.perf_counter() < end:
            _cycle(student)
            count += 1
        return count

    began = time.perf_counter()
    with ThreadPoolExecutor(len(students)) as pool:
        done = sum(pool.map(partial(count_until, began + _SECONDS), students))
    return done / (time.perf_counter() - began)


def _enrolled(port: int, link: str, count: int) -> list[Student]:
    students = [Student(port) for _ in range(count)]
    for number, student in enumerate(students):
        student.join(link, f"student{number}")
    return students


def race(folder: Path, students: int, questions: int, options: list[object]) -> tuple[float, float, float]:
    """Median cycles a second for each, and the median ratio. Rounds alternate, since machines drift."""
    course, log, ours, bare = folder / "questions.yaml", folder / "log", free_port(), free_port()
    course.write_text(courses.standard_scores(questions))
    yardstick = [sys.executable, "-m", "benchmarks.bare_app", folder / "bare.db", bare]
    with serving(ours, log, course, "--class", *options), running(yardstick, bare, folder / "bare.log"):
        sides = _enrolled(ours, printed_link(log, "join"), students), _enrolled(bare, "/join", students)
        rounds = [[_rate(side) for side in sides] for _ in range(_ROUNDS)]
    medians = (statistics.median(each) for each in zip(*((a, b, a / b) for a, b in rounds), strict=True))
    return next(medians), next(medians), next(medians)


def start_up_seconds(data: Callable[[int], Path]) -> float:
    times = []
    for run in range(7):
        began = time.perf_counter()
        with serving(free_port(), data(0).with_name("log"), "--data", data(run), first="/"):
            times.append(time.perf_counter() - began)
    return statistics.median(times)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    with tempfile.TemporaryDirectory() as name, contextlib.ExitStack() as stack:
        folder = Path(name)
        print(
            f"To the first page, on the first start: {start_up_seconds(lambda n: folder / f'data{n}'):.2f} s"
        )
        print(f"To the first page, on later starts: {start_up_seconds(lambda _: folder / 'data0'):.2f} s")
        races: list[tuple[str, int, int, list[object]]] = [
            ("SQLite", *n, []) for n in [(16, 300), (1, 300), (16, 3000)]
        ]
        if postgres.programs():
            address = stack.enter_context(postgres.cluster()).new_database()
            races.append(("PostgreSQL, 2 workers", 16, 300, ["--database", address, "--workers", 2]))
        print("| storage | students | questions | Reprise, cycles/s | bare app | ratio |")
        print("|---|--:|--:|--:|--:|--:|")
        for number, (storage, students, questions, options) in enumerate(races):
            (place := folder / f"race{number}").mkdir()
            ours, bare, ratio = race(place, students, questions, options or ["--data", place])
            print(f"| {storage} | {students} | {questions:,} | {ours:.0f} | {bare:.0f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
