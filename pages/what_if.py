"""What if: the space around the current dice."""

from ui.rooms.common.frame import frame
from ui.rooms.what_if import answer, panels
from ui.rooms.what_if.subject import Subject
from ui.widgets import session

subject = Subject(session.scenario())

with frame("What if the dice were loaded another way?", answer.HEADLINE, [subject.game]):
    panels.choose(subject)
    panels.tool(subject)
