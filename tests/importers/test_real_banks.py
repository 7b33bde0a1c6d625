"""Real banks, which are other people's and so live outside the project. Without them nothing is collected."""

import csv
import math
import re
from decimal import Decimal
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest

from app.course.drawing import draw
from tests.importers.banks import imported_from

BANKS = Path(__file__).parents[3] / "shared" / "banks"
IS_THERE = (BANKS / "MANIFEST.tsv").exists()
MANIFEST = (BANKS / "MANIFEST.tsv").read_text(encoding="utf-8").splitlines() if IS_THERE else []
ROWS = [row for row in csv.DictReader(MANIFEST, delimiter="\t") if "1252" not in row["file"]]
SOUND = [row for row in ROWS if not re.search("broken|errors", row["file"])]


@pytest.fixture(scope="module")
def banks(tmp_path_factory):
    return {
        row["file"]: imported_from(BANKS / row["file"], tmp_path_factory.mktemp("course")) for row in ROWS
    }


def test_every_question_is_accounted_for(banks):
    for row in ROWS:
        outcomes = banks[row["file"]].outcomes
        # The manifest counts only what Moodle reads of this file, and not its broken questions.
        counted = [o for o in outcomes if not o.skipped] if "aiken_errors" in row["file"] else outcomes
        assert len(counted) == int(row["questions"]), row["file"]


def test_nearly_all_questions_of_the_known_types_are_imported(banks):
    outcomes = [outcome for row in SOUND for outcome in banks[row["file"]].outcomes]
    known = [outcome for outcome in outcomes if "nothing like the type" not in (outcome.skipped or "")]
    assert sum(not outcome.skipped for outcome in known) >= 0.98 * len(known)


def listed_answers(element, values):
    """For each part, its answers and credits, read from the XML without the importer."""
    kind, prompt = element.get("type"), element.findtext("questiontext/text")
    if kind == "cloze":
        gaps = re.findall(r"\{\d*:[A-Z_]+:(.*?)\}", prompt, re.DOTALL)
        found = [[re.match(r"(=|%100%)?(?:%\d+%)?([^#]*)", alt) for alt in gap.split("~")] for gap in gaps]
        return [[(unescape(alt[2]).strip(), 100 * bool(alt[1])) for alt in gap] for gap in found]
    if kind == "matching":
        pairs = [
            (pair.findtext("text").strip(), pair.findtext("answer/text"))
            for pair in element.iter("subquestion")
        ]
        return [
            [(unescape(other), 100 * (other == right)) for _, other in pairs] for left, right in pairs if left
        ]
    if kind in ("gapselect", "ddwtos"):
        options = [
            (e.findtext("text"), e.findtext("group")) for e in element if e.tag in ("selectoption", "dragbox")
        ]
        rights = [options[int(number) - 1] for number in re.findall(r"\[\[(\d+)\]\]", prompt)]
        return [
            [(unescape(o), 100 * (o == right)) for o, g in options if g == group] for right, group in rights
        ]
    answers = [(a.findtext("text").strip(), float(a.get("fraction"))) for a in element.findall("answer")]
    if kind in ("calculated", "calculatedsimple"):
        return [
            [(repr(eval(a.format(**values), vars(math).copy())), credit) for a, credit in answers if a != "*"]
        ]
    return [answers]


@pytest.mark.parametrize("file", [row["file"] for row in SOUND if row["file"].endswith(".xml")])
def test_each_xml_question_marks_as_its_bank_does(banks, file):
    elements = [e for e in ElementTree.parse(BANKS / file).iter("question") if e.get("type") != "category"]
    for element, outcome in zip(elements, banks[file].outcomes, strict=True):
        if not outcome.question or outcome.question["type"] == "written":
            continue
        drawn = draw(banks[file].course.questions[outcome.id], seed=1)
        listed = listed_answers(element, {name: f"({value})" for name, value in drawn.values.items()})
        for part, answers in zip(drawn.variant.parts, listed, strict=True):
            if "multi" in element.get("type"):
                check_options(part.field, answers)
            else:
                check_typed(part.field, answers)


def check_options(field, answers):
    least = 0 if field.type == "multi" else 99
    assert [option.correct for option in field.options] == [
        answers[o.origin][1] > least for o in field.options
    ]
    assert field.mark(field.right_entry()).result == "right"


def check_typed(field, answers):
    for words, credit in answers:
        if field.type == "number":
            words = "-9.87e65" if words == "*" else f"{Decimal(words.partition(':')[0]):e}"
        is_listed_right = credit == 100 or any(w == words and c == 100 for w, c in answers)
        is_near_miss = field.type == "number" and field.precision.accepts(float(words), field.answer)
        if is_listed_right or not (is_near_miss and credit > 0):
            typed = field.from_text(words.replace("*", "") or "zzz" if field.type == "text" else words)
            assert field.mark(typed).result == ("right" if is_listed_right else "wrong"), words


@pytest.mark.parametrize("file", [row["file"] for row in SOUND if not row["file"].endswith(".xml")])
def test_each_gift_and_aiken_question_marks_the_answers_as_they_were_read(banks, file):
    for outcome in (o for o in banks[file].outcomes if o.question):
        variant = draw(banks[file].course.questions[outcome.id], seed=1).variant
        for part, key in zip(variant.parts, outcome.entry.body.keys, strict=False):
            answers = [
                (a.text.text, a.credit) for a in key.answers if (key.type, a.text.text) != ("number", "*")
            ]
            (check_options if key.type in ("choice", "multi") else check_typed)(part.field, answers)


# Collected only where the banks are, so that a clone reports no skipped tests.
for _name in [name for name in globals() if name.startswith("test_")]:
    globals()[_name].__test__ = IS_THERE
