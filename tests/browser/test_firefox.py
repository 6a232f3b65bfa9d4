"""One exercise and one figure in a second browser."""

import pytest

import xorcore as xc
from worked import ADAM, FOUR_VECTORS, OPPOSITE_TRAIN

from .firefox import CONTROL, ENTER, wait_for

PAGE = "chapters/03-learned-vectors.html"
CELL = "[data-exercise=chance_of_success]"


@pytest.mark.parametrize("scheme", ["file", "http"])
def test_an_exercise_is_typed_checked_and_kept(firefox, site, served, scheme):
    root = site.as_uri() if scheme == "file" else served
    firefox.send("Navigate", url=f"{root}/{PAGE}")
    firefox.click(f"{CELL} textarea")
    wait_for(lambda: "starting" not in firefox.text(f"{CELL} [role=status]"))
    assert firefox.text(f"{CELL} [role=status]") == "Python is ready."

    code = f"def chance_of_success(rate, starts):{ENTER}return 1 - (1 - rate) ** starts"
    for keys in (f"{CONTROL}a", code, CONTROL + ENTER):
        firefox.type(f"{CELL} .cm-content", keys)
    wait_for(
        lambda: firefox.evaluate(f"!!document.querySelector('{CELL} [role=status]').dataset.state")
    )
    assert firefox.text(f"{CELL} [role=status]") == "Correct. Well done."
    firefox.send("Refresh")
    assert "passed" in firefox.text(f"{CELL} [role=status]")

    assert ("keeps the answers of each page apart" in firefox.text("article")) == (scheme == "file")
    firefox.send("Navigate", url=f"{root}/chapters/index.html")
    progress = "This list knows only of answers that" if scheme == "file" else "You have done 1 of"
    assert firefox.text(".python-progress").startswith(progress)


def test_a_figure_trains_as_fit_does(firefox, site):
    firefox.send("Navigate", url=f"{site.as_uri()}/{PAGE}")
    loss = xc.fit(FOUR_VECTORS, ADAM, OPPOSITE_TRAIN, seed=1).network.loss(OPPOSITE_TRAIN)
    hosts = "[...document.querySelectorAll('.xorcore-figure *')]"
    inside = f"{hosts}.flatMap(host => [...(host.shadowRoot?.querySelectorAll('*') ?? [])])"
    play = f"{inside}.findLast(e => e.matches('button') && e.textContent.trim() === 'Play')"
    (button,) = wait_for(lambda: firefox.evaluate(play)).values()
    shows_the_loss = f"{inside}.some(e => e.textContent === '{loss:.3f}')"
    assert not firefox.evaluate(shows_the_loss)
    firefox.send("ElementClick", id=button)
    wait_for(lambda: firefox.evaluate(shows_the_loss))


def test_back_keeps_the_playgrounds_newer_points(firefox, served):
    def part(selector):
        return f"document.querySelector('.xorcore-live').shadowRoot.querySelector('{selector}')"

    def press_pen(*keys):
        for key in keys:
            event = f"new KeyboardEvent('keydown', {{ key: '{key}' }})"
            firefox.evaluate(f"{part('.pen')}.dispatchEvent({event})")
        return firefox.evaluate(f"{part('.address')}.textContent.split('?')[1]")

    firefox.send("Navigate", url=f"{served}/chapters/playground.html?data=own")
    older = press_pen("Enter")
    wait_for(lambda: firefox.evaluate("location.search") == f"?{older}")
    firefox.send("Navigate", url=f"{served}/figures/playground.html?{older}")
    newer = press_pen("ArrowUp", "Enter")
    firefox.send("Back")
    assert press_pen() == newer != older
