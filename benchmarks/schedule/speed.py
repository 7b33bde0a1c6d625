"""How long planning and forecasting take: `python -m benchmarks.schedule.speed`."""

import random
from collections.abc import Callable
from datetime import date, timedelta
from statistics import median
from time import process_time
from timeit import repeat

from app.schedule.forecast.chances import Forecast
from app.schedule.forecast.learning import Rated, learn, replay
from app.schedule.outlook import coming_load
from app.schedule.plan import Item, Syllabus, default_share, plan_day
from app.schedule.returns import crowding, stated_return

TODAY = date(2027, 2, 1)
EXAMS = (TODAY + timedelta(40), TODAY + timedelta(90))
_RUNS = 21


def log(students: int, questions: int, days: int, daily: int) -> list[Rated]:
    rng = random.Random(questions)
    return [
        Rated(student, f"q{at}", TODAY - timedelta(ago), rng.random() < 0.75)
        for ago in range(days, 0, -1)
        for student in range(students)
        for at in rng.sample(range(questions), daily)
    ]


def calls(count: int) -> dict[str, Callable[[], object]]:
    """The calls that pages make, for a student who has met nearly all of `count` questions."""
    syllabus = Syllabus.of(Item(f"q{at}", f"topic {at // 20}", EXAMS) for at in range(count))
    learnt = replay(log(1, count, 30, count // 8))
    forecast, memories = Forecast(learnt.cohort, learnt.abilities[0]), learnt.memories[0]
    question, memory = next(iter(memories.items()))
    day = syllabus, memories, TODAY, default_share(count)
    bars = crowding(*day, forecast)
    # A new memory each time, since a return is remembered for classmates who have the same one.
    unshared = (memory._replace(stability=10 + at / 100, was_good=True) for at in range(_RUNS))
    return {
        "learn": lambda: learn(forecast.cohort, forecast.ability, memory, Rated(0, question, TODAY, True)),
        "chances": lambda: forecast.chances(syllabus.ids, memories, EXAMS[0]),
        "plan_day": lambda: plan_day(*day, forecast),
        "coming_load": lambda: coming_load(*day, forecast=forecast),
        "crowding": lambda: crowding(*day, forecast),
        "stated_return": lambda: stated_return(question, next(unshared), EXAMS, TODAY, bars, forecast),
    }


def main() -> None:
    for count in (300, 5000):
        for name, call in calls(count).items():
            times = repeat(call, timer=process_time, number=1, repeat=_RUNS)
            print(f"{name}, {count} questions: {1000 * median(times):.3f} ms")
    answers = log(students=400, questions=300, days=50, daily=20)
    start = process_time()
    replay(answers)
    print(f"replay, {len(answers):,} answers: {process_time() - start:.1f} s")


if __name__ == "__main__":
    main()
