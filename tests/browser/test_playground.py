"""The playground, operated in the built site."""

import re

import pytest
from playwright.sync_api import expect

import xorcore as xc
from sources import NOTEBOOKS, printed
from xorcore.widgets.experiments import EXPERIMENTS

from .widget_reader import Reader, numbers_in, open_figure, shown_as

PATIENCE = 120_000  # milliseconds, for a hundred runs on a busy machine
SETS = {"Training": "train", "Validation": "validation", "True": "truth"}


def open_playground(visit, served, query="", **options):
    page = visit(f"{served}/figures/playground.html{query}", **options)
    page.evaluate("sessionStorage.clear()")  # the tab may hold another test's work
    page.reload()
    return Reader(page, "Playground")


def assert_python_agrees(reader, capsys):
    """The code prints each accuracy on show, and returns its variables."""
    reader.settle()
    python = reader.run_code()
    lines = dict(line.split(": ") for line in capsys.readouterr().out.splitlines())
    for title, name in SETS.items():
        if name in python:
            accuracy, loss = numbers_in(lines[name])
            assert reader.result(f"{title} accuracy") == shown_as(accuracy)
            if name != "truth":
                assert numbers_in(reader.detail(f"{title} accuracy")) == [loss]
    return python


def run_seeds(reader):
    reader.press("Run 100 seeds")
    expect(reader.figure.locator(".finding").last).to_contain_text("of 100", timeout=PATIENCE)


def test_one_press_learns_xor_and_each_experiment_has_its_question(visit, served, capsys):
    reader = open_playground(visit, served, reduced_motion="reduce")
    reader.press("Play")
    assert reader.result("True accuracy") >= 0.9
    reader.press("Reset")
    for experiment in EXPERIMENTS.values():
        reader.choose(f"Experiment {experiment['title']}")
        expect(reader.figure.locator(".question")).to_have_text(experiment["question"])
        shown = reader.figure.locator(".panel fieldset:visible")
        assert [one.get_attribute("data-setting") for one in shown.all()] == experiment["offers"]
        assert reader.value("Step") == [0]
        reader.press("Play")
        assert reader.value("Step") == [experiment["settings"]["steps"]]
        network = assert_python_agrees(reader, capsys)["network"]
        weights = numbers_in(" ".join(reader.figure.locator(".weight").all_inner_texts()))
        assert weights == pytest.approx(network.v, abs=0.501)


def test_every_control_reaches_the_run_and_its_link(visit, served, capsys):
    reader = open_playground(visit, served, "?experiment=stuck&steps=200&step=200")
    reader.figure.get_by_text("More settings").click()
    for name in ["Pattern spiral", "Feature x₁x₂ on", "Activation tanh", "Hidden biases off"]:
        reader.choose(name)
    reader.choose("Optimiser plain descent")
    for name in ["Cases", "Label noise", "Irrelevant columns", "Hidden units", "Learning rate"]:
        reader.control("slider", name).press("ArrowRight")
    for name in ["Weight decay", "Steps"]:
        reader.control("slider", name).press("ArrowRight")
    reader.control("textbox", "Data seed").fill("12")
    reader.control("textbox", "Seed").fill("123456789012")
    reader.press("Next seed")
    python = assert_python_agrees(reader, capsys)
    assert python["architecture"] == xc.Architecture(5, "tanh", hidden_bias=False)
    assert python["recipe"] == xc.Recipe("sgd", 0.03, 500, init="fan_in_uniform", weight_decay=1e-4)
    assert python["train"].X.shape == (300, 4)
    assert "xc.sample(300, seed=12, rule=spiral, noise=0.05)" in reader.code()
    assert (python["run"].seed, reader.value("Step")) == (123456789013, [500])

    assert reader.control("textbox", "Seed").evaluate("box => box.scrollWidth <= box.clientWidth")
    reader.control("textbox", "Seed").fill("-3")
    expect(reader.figure.get_by_role("alert")).to_contain_text("whole number")
    expect(reader.page).to_have_url(re.compile("seed=123456789013&step=500"))
    assert Reader(visit(reader.page.url), "Playground").code() == reader.code()


def test_the_checkpoint_is_fits_and_beats_the_last_step(visit, served, capsys):
    reader = open_playground(visit, served, "?experiment=overfitting&step=2000")
    at_the_end = reader.result("True accuracy")
    reader.press("Go to the checkpoint")
    best = assert_python_agrees(reader, capsys)["run"].best_epoch
    assert reader.value("Step") == [best]
    expect(reader.figure.locator(".chart")).to_contain_text(f"checkpoint: {best}")
    assert reader.result("True accuracy") > at_the_end
    reader.control("slider", "Step").press("End")
    reader.choose("Stop at checkpoint")
    expect(reader.control("slider", "Step")).to_have_value(f"{best}")


def test_a_hundred_seeds_are_counted_compared_and_replayed(visit, site, capsys):
    query = "?experiment=spare-units&width=4&steps=500"
    reader = open_playground(visit, site.as_uri(), query, reduced_motion="reduce")
    run_seeds(reader)
    python = reader.run_code()
    capsys.readouterr()
    runs = xc.sweep(python["architecture"], python["recipe"], python["train"], seeds=range(1, 101))
    accuracies = runs.accuracies(python["truth"])
    solved = (accuracies >= 0.9).sum()
    assert f"500 steps: {solved} of 100 solved" in printed(NOTEBOOKS["playground"])
    first = reader.figure.locator(".finding").first
    expected = [solved, 100, *xc.exact_interval(solved, 100), accuracies.mean()]
    assert numbers_in(first.inner_text())[1:] == pytest.approx(expected, abs=0.00501)
    names = reader.figure.locator(".tile").evaluate_all("tiles => tiles.map((t) => t.ariaLabel)")
    assert [numbers_in(name)[1] for name in names] == shown_as(accuracies)

    reader.slide("Hidden units", 1)
    run_seeds(reader)
    assert reader.figure.locator(".which").all_inner_texts() == ["hidden units 4", "hidden units 1"]
    first.click()
    reader.figure.get_by_role("button", name=re.compile("^Seed 17:")).click()
    assert reader.value("Hidden units") == [4]
    assert reader.result("True accuracy") == shown_as(accuracies[16])


def test_seeds_fill_in_as_they_go_and_can_be_stopped(visit, served):
    reader = open_playground(visit, served, "?experiment=spare-units&width=30")
    reader.control("button", "Run 100 seeds").dblclick()
    expect(reader.figure.locator(".tile:enabled").first).to_be_visible(timeout=PATIENCE)
    reader.press("Stop")
    done = numbers_in(reader.figure.locator(".share").inner_text())[1]
    assert 0 < done < 100
    reader.page.wait_for_timeout(400)
    assert reader.figure.locator(".tile:enabled").count() == done

    reader.press("Clear the rows")
    reader.control("button", "Run 100 seeds").evaluate("run => { run.click(); run.click(); }")
    expect(reader.figure.locator(".finding:visible, .tile:enabled")).to_have_count(0)


def test_a_diverged_run_says_so_and_only_the_last_four_results_stay(visit, served):
    query = "?experiment=stuck&optimizer=sgd&rate=100&decay=0.1&cases=10&steps=500&step=500"
    reader = open_playground(visit, served, query)
    expect(reader.figure.locator(".warning")).to_contain_text("Training diverged at step")
    assert "NaN" not in reader.figure.inner_html()
    run_seeds(reader)
    expect(reader.figure.locator(".finding")).to_contain_text("100 diverged")
    for place in (0, 1, 2, 4):
        reader.slide("Steps", place)
        run_seeds(reader)
    kept = reader.figure.locator(".which").all_inner_texts()
    assert kept == ["steps 50", "steps 100", "steps 200", "steps 1,000"]


def test_points_are_placed_and_removed_by_finger_and_keyboard(visit, served, capsys):
    options = {"width": 360, "has_touch": True}
    reader = open_playground(visit, served, "?data=own&width=3&steps=200&step=200", **options)
    for point in [(-0.6, 0.7), (0.5, 0.65)]:  # the second is 15 px from one that is there
        reader.page.touchscreen.tap(*reader.pixel(*point))
    reader.choose("Place label 0")
    pen = reader.figure.get_by_role("slider", name="Pen")
    for key in ("ArrowUp", "Enter"):
        pen.press(key)
    train = assert_python_agrees(reader, capsys)["train"]
    assert train.X.ravel() == pytest.approx([-0.5, -0.5, -0.6, 0.7, 0, 0.05], abs=0.011)
    assert train.y.tolist() == [0, 1, 0]
    assert reader.detail("True accuracy") == "no rule is known"


def test_the_work_outlasts_a_switch_a_reset_and_a_reload(visit, served):
    reader = open_playground(visit, served, "?experiment=stuck&data=own&steps=50")
    for point in [(-0.6, 0.7), (0.6, -0.7)]:
        reader.page.mouse.click(*reader.pixel(*point))
        placed = reader.code()
        run_seeds(reader)
        reader.press("Undo")
    reader.page.mouse.click(*reader.pixel(0.6, -0.7))
    rows = reader.figure.locator(".finding")
    shown = rows.all_inner_texts()
    assert [re.search(r"set \d \(\d", row)[0] for row in shown] == ["set 1 (3", "set 2 (3"]

    reader.choose("Experiment Haystack")
    expect(reader.page).to_have_url(re.compile("experiment=haystack"))
    reader.page.reload()
    expect(reader.control("radio", "Experiment Haystack")).to_be_checked()
    reader.choose("Experiment Stuck")
    assert (reader.code(), rows.all_inner_texts()) == (placed, shown)
    expect(reader.figure.locator(".tile:enabled")).to_have_count(100)

    reader.press("Reset")
    assert "xc.sample(200" in reader.code()
    reader.figure.get_by_text("More settings").click()
    reader.choose("Pattern your own points")
    assert reader.code() == placed.replace("0.01, 50", "0.01, 2000")


def place(reader, *point):
    before = reader.page.url
    reader.page.mouse.click(*reader.pixel(*point))
    expect(reader.page).not_to_have_url(before)  # which a test could otherwise outrun with a reload
    return reader.code()


def test_going_back_and_opening_its_page_again_keeps_the_newer_points(visit, served):
    page = open_playground(visit, served).page
    page.goto(f"{served}/chapters/playground.html?data=own&steps=50")
    reader = Reader(page, "Playground")
    own_page = reader.control("link", "Open this figure on its own page")
    place(reader, -0.6, 0.7)
    own_page.click()
    page.wait_for_url("**/figures/**")
    newer = place(reader, 0.6, -0.7)
    page.go_back()
    assert reader.code() == newer
    own_page.click()
    page.wait_for_url("**/figures/**")
    assert reader.code() == newer


def test_a_link_shows_its_state_and_leaves_the_readers_alone(visit, served):
    reader = open_playground(visit, served, "?experiment=stuck&data=own&width=7&steps=50")
    page, mine = reader.page, place(reader, -0.6, 0.7)
    address = page.url.split("?")[0]
    theirs = f"{address}?experiment=stuck&data=own&points=0.1_0.1_1*0.9_0.2_0&width=2"
    for way_back in (f"{served}/chapters/playground.html", f"{address}?experiment=stuck"):
        page.goto(theirs)
        reader.slide("Step", 20)
        page.reload()
        assert reader.run_code()["train"].X.tolist() == [[0.1, 0.1], [0.9, 0.2]]
        page.goto(way_back)
        assert reader.code() == mine

    page.goto(theirs)
    place(reader, 0.5, -0.5)
    page.reload()
    reader.press("Undo")
    assert reader.run_code()["train"].X.ravel() == pytest.approx(
        [-0.5, -0.5, 0.5, 0.5, -0.6, 0.7], abs=0.011
    )


def test_a_stopped_run_does_not_replace_a_finished_row(visit, served):
    reader = open_playground(visit, served, "?experiment=spare-units&steps=500")
    run_seeds(reader)
    finished = reader.figure.locator(".finding").all_inner_texts()
    reader.control("button", "Run 100 seeds").evaluate("""(run) => new Promise((resolve) => {
      run.click();
      const timer = setInterval(() => {
        if (!run.getRootNode().querySelector(".tile:enabled")) return;
        if (run.textContent === "Stop") run.click();
        resolve(clearInterval(timer));
      });
    })""")
    assert reader.figure.locator(".finding").all_inner_texts() == finished
    reader.page.reload()
    assert reader.figure.locator(".finding").all_inner_texts() == finished


def test_a_tie_is_shown_as_one_and_python_counts_it_alike(visit, served, capsys):
    reader = open_playground(visit, served, "?experiment=stuck&data=corners&step=2000")
    assert reader.result("True accuracy") == 0.5
    expect(reader.figure.locator(".warning")).to_contain_text("the logit is 0 at 4 training cases")
    assert reader.figure.locator(".boundary").get_attribute("d") == ""
    assert_python_agrees(reader, capsys)


def test_the_code_warns_of_drift_only_where_rounding_is_magnified(visit, served):
    reader = open_playground(visit, served, "?experiment=overfitting&rate=1&step=2000")
    caveat = reader.figure.locator(".caveat")
    expect(caveat).to_contain_text("magnifies rounding errors", timeout=PATIENCE)
    reader.slide("Step", 10)
    expect(caveat).to_be_empty()


def test_a_link_keeps_its_meaning_even_if_mail_has_escaped_it(visit, served):
    reader = open_playground(visit, served, "?seed=3&step=70")
    address, code = reader.page.url.split("?")[0], reader.code()
    assert "logistic()" in code  # with no experiment named, as in published links
    assert "seed=3" in code and "network_at(70)" in code
    for query in ["seed=3&amp;step=70", "seed%3D3%26step%3D70", "seed%3d3%26amp%3Bamp;step%253D70"]:
        reader.page.goto(f"{address}?{query}")
        assert reader.code() == code, query


def test_a_damaged_link_says_what_is_wrong(visit, served):
    reader = open_playground(visit, served)
    address, usual = reader.page.url, reader.code()
    for query, cause in {
        "experiment=constructor": "experiment cannot be “constructor”",
        "width=51": "width cannot be “51”",
        "rate=0.0": "rate cannot be",
        "seed=1e3": "seed cannot be",
        "steps=50&step=51": "step cannot be",
        "data=own&points=0.5_0.5_1*0.2_": "a point cannot be “0.2_”",
        "data=own&points=" + "*".join(["0_0_1"] * 201): "over 200 points",
        "width=9&activ": "breaks off at “activ”",
        "data=<b>circle</b>": "“<b>circle</b>”",
    }.items():
        reader.page.goto(f"{address}?{query}")
        expect(reader.figure.get_by_role("alert")).to_contain_text(cause)
        assert reader.code() == usual


def test_a_link_in_the_text_opens_its_experiment(visit, served):
    reader = open_figure(visit, served, "playground")
    expect(reader.page.locator(".answer")).to_have_count(len(EXPERIMENTS))
    reader.page.locator("#haystack").get_by_role("link", name="Open this experiment").click()
    reader.page.wait_for_url(re.compile(r"\?experiment=haystack$"))
    expect(reader.control("radio", "Experiment Haystack")).to_be_checked()
    expect(reader.figure.locator(".square")).to_be_in_viewport()


def test_a_link_copied_from_section_7_still_opens_its_run(visit, served):
    page = visit("about:blank")
    query = "?experiment=overfitting&seed=4&step=30"
    page.goto(f"{served}/chapters/07-train-validate-test.html{query}", wait_until="commit")
    page.wait_for_url(f"**/figures/playground.html{query}")
    assert Reader(page, "Playground").value("Step") == [30]


def test_the_teaching_guide_opens_experiments_with_no_answers_under_them(visit, served):
    links = visit(f"{served}/chapters/teaching.html").locator("article a[href*='experiment=']")
    addresses = links.evaluate_all("links => links.map((link) => link.href)")
    assert f"{served}/figures/playground.html?experiment=stuck" in addresses
    assert all("/figures/" in address for address in addresses)
