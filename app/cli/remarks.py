"""What marking again would change, for a terminal."""

from collections import Counter

from app.services.remarking import Remarking
from app.wording import counted

_CHANGES_LISTED = 50


def described(plan: Remarking) -> str:
    changed = [(c.answer, c.student, c.verdict.mark.result) for c in plan.changed_results]
    lines = [
        f"{answer.question_id}: {student} answered {answer.typed!r}: {answer.result} -> {result}"
        for answer, student, result in changed[:_CHANGES_LISTED]
    ]
    if len(changed) > _CHANGES_LISTED:
        totals = Counter((answer.question_id, answer.result, result) for answer, _, result in changed)
        lines += ["…in all:", *(f"{q}: {n:,} {was} -> {now}" for (q, was, now), n in sorted(totals.items()))]
    lines += [
        f"{q}: {counted(n, 'answer')} left alone, since {why}" for (q, why), n in plan.left_alone.items()
    ]
    return "\n".join([*lines, plan.summary])
