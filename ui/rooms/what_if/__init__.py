"""What if: the space around the current dice."""

from ...room import Page, Room
from . import answer, best, face_map, fields, notice, subject, sweep

ROOM = Room(
    Page("what-if", "What if", "Analyse"),
    fields.FIELDS,
    figures=(answer.HEADLINE, answer.WHICH_FACE, sweep.SWEEP, face_map.MAP),
    actions=(subject.SEPARATE, face_map.LOAD_POINT, best.LOAD_BEST, notice.LOAD_QUIETEST),
)
