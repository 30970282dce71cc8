"""Asking for figures and making edits as the browser does, with no browser."""

import json

from ui.live import drawing, edits, messages
from ui.live.traffic import Work
from ui.site import BLANK


def scenario(**query):
    return BLANK.changed(query)


def numbers(figure, query=None, **more):
    """A figure's numbers as the painter gets them. Parameters with a dot in their names go in `query`."""
    request = {"figures": [figure], "query": {**(query or {}), **more}}
    reply = drawing.figures_at_once(request, Work())
    return json.loads(messages.written(reply["figures"][figure]["numbers"]))


def act(query, action, *arguments):
    """The query after an action. A refusal raises InputError."""
    return edits.commit({"query": query, "action": action, "arguments": list(arguments)})["query"]


def download(name, **query):
    return drawing.download({"name": name, "query": query})
