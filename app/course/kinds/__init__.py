"""The types of answer. Each has one module here and one template in `templates/kinds`."""

from typing import TypeAlias

from app.course.kinds.base import AnswerKeys
from app.course.kinds.choice import ChoiceAnswer, ChoiceKeys
from app.course.kinds.number import NumberAnswer, NumberKeys
from app.course.kinds.text import TextAnswer, TextKeys
from app.course.kinds.written import WrittenAnswer, WrittenKeys

MARKED: tuple[type[AnswerKeys], ...] = (NumberKeys, ChoiceKeys, TextKeys)  # these can also be parts
UNMARKED: tuple[type[AnswerKeys], ...] = (WrittenKeys,)
AnyField: TypeAlias = NumberAnswer | ChoiceAnswer | TextAnswer | WrittenAnswer
