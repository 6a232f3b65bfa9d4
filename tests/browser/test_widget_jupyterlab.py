"""The figures and the panel in a real JupyterLab, with a kernel reading their state."""

import json
import os
import secrets
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

import xorcore as xc
from sources import NOTEBOOKS
from worked import OPPOSITE_TRAIN, SGD, TRAIN, VALIDATION
from xorcore.widgets import WatchItLearn

from .widget_reader import Reader, shown_as

PATIENCE = 120_000  # milliseconds, for a kernel that starts on a busy machine
CELLS = [
    """\
import xorcore as xc
from xorcore.widgets import *
data = xc.sample(200, seed=1, rule=xc.opposite_sign)
train = xc.sample(120, seed=661, rule=xc.same_sign)
validation = xc.sample(60, seed=662, rule=xc.same_sign)
recipe = xc.Recipe("sgd", 0.1, 500, batch_size=16)
network = xc.fit(xc.Architecture(12), recipe, train, validation=validation, seed=7).network""",
    "line = BeatTheLine(data)\nline",
    "built = BuildTheLogit(data)\nbuilt",
    "watch = WatchItLearn(data)\nwatch",
    "cut = MoveTheThreshold(network, validation)\ncut",
    "retraining_panel(train, validation)",
    "blame = TraceTheBlame()\nblame",
    "Playground()",
    "walk = WalkDownhill(data)\nwalk",
    "FoldTheSquare(data)",
    "pull = FeelThePull(data)\npull",
    "images, digits = xc.digits()\n"
    "DrawTwoDigits(xc.Network(v=[1] * 64), images[:30], digits[:30], mean=[0] * 64)",
]
ASK_KERNEL = """async (expression) => {
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  const request = { code: "import json", user_expressions: { it: `json.dumps(${expression})` } };
  const reply = await kernel.requestExecute(request).done;
  return reply.content.user_expressions.it.data["text/plain"].slice(1, -1);
}"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """The folder that a private JupyterLab serves, and its address with a gap for a file name."""
    home, folder = tmp_path_factory.mktemp("jupyter"), tmp_path_factory.mktemp("notebooks")
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    token = secrets.token_hex()
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--expose-app-in-browser",
        # These three would each ask another host for something.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    environment = os.environ | dict.fromkeys(places, str(home)) | {"JUPYTER_TOKEN": token}
    command = [sys.executable, "-m", "jupyterlab", *options]
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not list(home.glob("jpserver-*-open.html")):  # written after the JSON file
                assert server.poll() is None, "JupyterLab stopped"
                assert time.monotonic() < deadline, "JupyterLab did not start"
                time.sleep(0.1)
            port = json.loads(next(home.glob("jpserver-*.json")).read_text())["port"]
            yield folder, f"http://127.0.0.1:{port}/lab/tree/{{}}?reset&token={token}"
        finally:
            server.terminate()


@pytest.fixture
def open_notebook(browser, lab):
    # Not `visit`, which would fail on the warnings that JupyterLab itself logs.
    folder, address = lab
    context = browser.new_context(viewport={"width": 1280, "height": 1200})

    def open_cells(name, cells):
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, folder / name)
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(address.format(name))
        return page

    yield open_cells
    context.close()


def test_a_stored_figure_shows_its_still_before_anything_runs(open_notebook):
    data, metadata = WatchItLearn(OPPOSITE_TRAIN)._repr_mimebundle_()
    stored = nbformat.v4.new_output("display_data", data=data, metadata=metadata)
    page = open_notebook("stored.ipynb", [nbformat.v4.new_code_cell("figure", outputs=[stored])])
    expect(page.locator(".jp-OutputArea-output img")).to_be_visible(timeout=PATIENCE)


def test_python_reads_what_the_reader_did_and_a_new_kernel_says_what_to_do(open_notebook):
    page = open_notebook("live.ipynb", [nbformat.v4.new_code_cell(cell) for cell in CELLS])
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status == 'idle'"
    )
    page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")

    def go_to(cell, title):
        page.evaluate("(i) => jupyterapp.shell.currentWidget.content.scrollToItem(i)", cell)
        return Reader(page, title)

    def assert_kernel_has(expression, expected):
        # The widget's messages queue apart from this request, so they may arrive after it.
        deadline = time.monotonic() + 20
        while (found := json.loads(page.evaluate(ASK_KERNEL, expression))) != expected:
            assert time.monotonic() < deadline, f"{expression} is {found}, not {expected}"

    reader = go_to(1, "Beat the line")
    reader.drag("Handle A", (-0.8, 0.2))
    assert reader.value("Handle A") == [-0.8, 0.2]
    assert_kernel_has("line.network.loss(data)", shown_as(reader.result("Training loss")))

    reader = go_to(2, "Build the logit")
    reader.slide("Output weight 2", -3)
    reader.control("slider", "Point x").focus()
    for _ in range(2):  # JupyterLab would move to the next cell on the first
        page.keyboard.press("ArrowDown")
    assert_kernel_has("[*built.point, *built.network.v]", [0.5, 0.1, 1, -3, 1, 1])
    notebook = "jupyterapp.shell.currentWidget"
    assert page.evaluate(f"{notebook}.model.dirty")
    reader.control("slider", "Output weight 2").focus()
    page.keyboard.press("Control+s")
    page.wait_for_function(f"!{notebook}.model.dirty")
    reader.control("button", "Reset").focus()
    page.keyboard.press("Enter")  # JupyterLab would begin to edit the cell
    assert_kernel_has("built.network.v.tolist()", [1, 1, 1, 1])
    reader.control("slider", "Vector 1").click()
    runs = f"{notebook}.model.cells.get(2).executionCount"
    before = page.evaluate(runs)
    page.keyboard.press("Shift+Enter")
    page.wait_for_function(f"{runs} > {before}")

    reader = go_to(3, "Watch it learn")
    reader.choose("Seed 6")
    reader.slide("Step", 2000)
    reader.settle()
    reader.drag("Vector 4", (-0.5, -0.5))
    reader.press("Play")
    expect(reader.control("slider", "Step")).to_have_value("4000", timeout=PATIENCE)
    assert_kernel_has("[watch.seed, watch.width, watch.step]", [6, 4, 4000])
    assert_kernel_has("watch.network.loss(data)", shown_as(reader.result("Training loss")))
    expect(reader.control("button", "Copy link")).to_have_count(0)

    reader = go_to(4, "Move the threshold")
    reader.slide("Threshold", 0.7)
    assert_kernel_has(
        "[cut.threshold, cut.report.recall]", shown_as([0.7, reader.result("Recall")])
    )

    page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(5)")
    seed = page.locator(".widget-slider", has_text="Seed").locator(".widget-readout")
    seed.fill("3")
    seed.press("Enter")
    run = xc.fit(xc.Architecture(12), SGD, TRAIN, validation=VALIDATION, seed=3)
    summary = page.locator(".widget-html").get_by_role("status")
    expect(summary).to_contain_text(f"{run.validation_loss:.4f}", timeout=PATIENCE)

    reader = go_to(6, "Trace the blame")
    reader.choose("Label y 0")
    assert_kernel_has("blame.case.y.tolist()", [0])

    reader = go_to(7, "Playground")
    reader.choose("Experiment A line fails")
    reader.choose("Pattern four corners")
    reader.choose("Feature x₁x₂ on")
    reader.control("textbox", "Seed").press_sequentially("2")  # would make the cell a heading
    assert (
        "seed=" in reader.code() and page.evaluate(f"{notebook}.model.cells.get(7).type") == "code"
    )
    reader.press("Run 100 seeds")
    expect(reader.figure.locator(".share")).to_have_text("100 of 100 solved", timeout=PATIENCE)

    go_to(8, "Walk downhill").control("slider", "Start").press("ArrowLeft")
    assert_kernel_has("walk.path()[0].tolist()", [1.75, 3.6])
    reader = go_to(9, "Fold the square")
    reader.slide("Fold", 3)
    expect(reader.figure.locator("ol").get_by_text("200 of 200 points")).to_be_visible()
    go_to(10, "Feel the pull").control("button", "Drop a unit at 30°").press("Enter")
    assert_kernel_has("repr(pull)", "FeelThePull(cases=200, units=1)")
    reader = go_to(11, "Draw two digits")
    reader.press("Left digit: clear")
    assert reader.detail("the quadrant") == "needs both digits"
    notes = page.locator(".xorcore-note").filter(visible=True)
    stills = page.locator(".jp-RenderedImage img").filter(visible=True)
    expect(notes).to_have_count(0)
    expect(stills).to_have_count(0)

    page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.reload()
    errors = page.get_by_text("model not found")
    errors.first.wait_for(state="attached")
    expect(notes.first).to_contain_text("run the cells above")
    expect(errors.filter(visible=True)).to_have_count(0)
    assert stills.first.bounding_box()["height"] > 200


def test_the_symptom_table_leads_to_its_headings_in_a_freshly_opened_notebook(open_notebook):
    page = open_notebook("troubleshooting.ipynb", NOTEBOOKS["troubleshooting"].cells)
    page.get_by_role("link", name="My numbers differ", exact=True).click()
    expect(page.get_by_role("heading", name="My numbers differ")).to_be_in_viewport(
        timeout=PATIENCE
    )
