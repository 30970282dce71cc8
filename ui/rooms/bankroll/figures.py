"""The page's figures. Each of the ways to play has a set of its own."""

from collections.abc import Callable
from typing import NamedTuple

from engine import InputError

from ...figures import Figure, Numbers, stock
from ...scenario import Scenario
from . import answers, lesson, pictures
from . import fields as f


class Detail(NamedTuple):
    course: Figure
    ending: Figure
    long_run: Figure


def _detail(place: int) -> Detail:
    def of_the_play(numbers: Callable[[Scenario, str], Numbers]) -> Callable[[Scenario], Numbers]:
        def figure(scenario: Scenario) -> Numbers:
            if place >= len(scenario[f.PLAY]):
                raise InputError("Add another way to play to compare it here.")
            return numbers(scenario, scenario[f.PLAY][place])

        return figure

    return Detail(
        Figure(f"night-course-{place + 1}", of_the_play(pictures.course), "bankroll/course.js", stock.rows_of_lines),
        Figure(f"night-end-{place + 1}", of_the_play(pictures.ending), "bankroll/ending.js", pictures.rows_of_ending),
        Figure(f"long-run-{place + 1}", of_the_play(answers.in_the_long_run), "stats"),
    )


RUIN = Figure("night", answers.ruin, "headline")
LEFT_OUT = Figure("left-out", answers.left_out, "note", answer=False)
COMPARISON = stock.table_figure("nights", answers.comparison)
LESSON = Figure("progressions", lesson.lesson, "bankroll/lesson.js", lesson.rows_of_lesson)
DETAILS = [_detail(place) for place in range(f.MOST_PLAYS)]
FIGURES = (RUIN, LEFT_OUT, COMPARISON, LESSON, *(figure for detail in DETAILS for figure in detail))
