"""A second action made before the server's reply to the first has arrived."""

import pytest
from playwright.sync_api import expect

from scripts.driving import settle, slider
from tests.browser.looking import press_keys, query, type_in

# While `held` is a list, Streamlit's replies wait in it.
SLOW_REPLIES = """window.WebSocket = class extends WebSocket {
  constructor(url, protocols) {
    super(url, protocols);
    if (`${url}`.includes('_stcore')) this.addEventListener('message', (event) => {
      if (!window.held) return;
      event.stopImmediatePropagation();
      held.push(() => this.dispatchEvent(new MessageEvent('message', { data: event.data })));
    });
  }
}"""
FIVE, TYPED = "0,0,0,0,1,0", "1,2,3,4,5,6"


def box(page, die):
    return page.get_by_role("textbox", name=f"{die} die")


ACTIONS = {
    "slide": lambda page: slider(page, "First die, face 5").press("End"),
    "type": lambda page: (box(page, "Second").fill(TYPED), page.keyboard.press("Enter")),
    "reset": lambda page: page.get_by_role("button", name="Reset").click(),
    "leave": lambda page: page.get_by_role("link", name="What if").click(),
}


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ("slide type", {"first": FIVE, "second": TYPED}),
        ("slide leave", {"first": FIVE}),
        ("reset type", {"second": TYPED}),
        ("type slide reset", {}),
    ],
)
def test_no_action_is_undone_by_the_next(visit, actions, expected):
    page = visit("/pass-line?first=2,1,1,1,1,1", script=SLOW_REPLIES)
    page.evaluate("held = []")
    for action in actions.split():
        ACTIONS[action](page)
        page.wait_for_timeout(700)
    page.evaluate("{ const replies = held; held = null; replies.forEach((deliver) => deliver()); }")
    settle(page)
    assert query(page) == expected
    expect(box(page, "First")).to_have_value("0, 0, 0, 0, 1, 0" if "first" in expected else ", ".join(["1/6"] * 6))


def test_the_keyboard_keeps_its_place_in_a_box_that_gets_a_new_value(visit):
    page = visit("/pass-line")
    press_keys(page, "First die, face 1", "End", "Shift+Tab")
    expect(box(page, "First")).to_have_value("1, 0, 0, 0, 0, 0")
    expect(box(page, "First")).to_be_focused()
    type_in(page, "First die", "50% 50% 0 0 0 0")
    assert (box(page, "First").input_value(), query(page)) == ("50% 50% 0 0 0 0", {"first": "1,1,0,0,0,0"})
    expect(box(page, "First")).to_be_focused()
