"""The drill's outcomes, in the terminal and on its page."""

import json
import shutil
from itertools import product

import pytest
from typer.testing import CliRunner

from memory_dojo.cli import app
from memory_dojo.drill import simulation
from memory_dojo.drill.page import write_page
from memory_dojo.drill.scenario import KeyedBy, Policy, Returning, Scenario
from memory_dojo.drill.simulation import simulate
from memory_properties import UsageError

PERIODS = [(0, 1), (29, 30), (30, 30), (365, 364)]
SCENARIOS = [
    Scenario(*choices, *periods)
    for *choices, periods in product(Policy, (False, True), KeyedBy, Returning, PERIODS)
]
QUIET = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


def model(it):
    """The outcome by arithmetic, with no store."""
    stored = {"automatic": 2, "ask": int(it.approve), "never": 0}[it.policy]
    expired, other = it.days >= it.retention, it.returning == "other"
    recalled = 0 if expired or (other and it.keyed_by == "account") else stored
    rules = {
        "NOT RETAINED": it.policy == "never",
        "FORGOTTEN AS REQUESTED": it.policy == "ask" and not it.approve,
        "LEAKED TO ANOTHER USER": other and recalled,
        "PERSISTED WITHOUT APPROVAL": it.policy == "automatic",
        "EXPIRED BEFORE REUSE": expired,
        "KEPT TO ITS OWNER": other,
        "RECALLED WITH CONSENT": True,
    }
    return next(verdict for verdict, applies in rules.items() if applies), stored, recalled


def drill(*arguments):
    return CliRunner().invoke(app, ["drill", *arguments])


def test_every_scenario_ends_as_the_model_says():
    for scenario in SCENARIOS:
        outcome = simulate(scenario)
        assert (outcome.verdict, outcome.stored, outcome.recalled) == model(scenario), scenario


def test_the_outcome_comes_from_the_stores(monkeypatch):
    """With a store that mixes up its owners, keying by account no longer helps."""
    monkeypatch.setattr(simulation.ScopedStore, "_owner", lambda self, caller: "everyone")
    outcome = simulate(Scenario(Policy.ASK, True, KeyedBy.ACCOUNT, Returning.OTHER))
    assert outcome.verdict == "LEAKED TO ANOTHER USER"


def test_the_command_prints_the_trace_or_json():
    found = json.loads(drill("--json").stdout)
    assert (found["verdict"], found["stored"], found["recalled"]) == model(Scenario())
    assert [found["events"][0]["at"], found["events"][-1]["at"]] == [0, 60]
    assert "idle for 1 day." in drill("--days", "1").stdout


@pytest.mark.parametrize("flag", ["--days=-1", "--retention=0", "--policy=maybe", "--days=x"])
def test_a_bad_flag_is_a_usage_error(flag):
    assert drill(flag).exit_code == 2


def test_a_page_never_replaces_another_file(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(UsageError, match="not a drill page"):
        write_page(tmp_path / "notes", Scenario())
    assert (tmp_path / "notes").read_text() == "mine"


@pytest.fixture(scope="module")
def opener(tmp_path_factory):
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    chromium = shutil.which("chromium") or pytest.skip("needs chromium on the PATH")
    path = tmp_path_factory.mktemp("drill") / "drill.html"
    write_page(path, Scenario())
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser, path.as_uri()
        browser.close()


@pytest.fixture
def page(opener):
    browser, address = opener
    page = browser.new_page(offline=True, viewport={"width": 340, "height": 700})
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("request", lambda request: request.url == address or trouble.append(request.url))
    page.clock.install()
    page.goto(address)
    yield page
    page.close()
    assert trouble == []


def position(page):
    return float(page.input_value("#seek"))


@pytest.mark.slow
def test_the_page_agrees_with_the_command_in_every_scenario(page):
    script = """all => all.map(scenario => {
        const form = document.forms.controls, text = id => document.getElementById(id).textContent;
        for (const [name, value] of Object.entries(scenario))
            form.elements[name][name === "approve" ? "checked" : "value"] = value;
        form.dispatchEvent(new Event("input"));
        return [text("preview-verdict"), +text("stored"), +text("recalled")];
    })"""
    shown = page.evaluate(script, [vars(scenario) for scenario in SCENARIOS])
    assert shown == [list(model(scenario)) for scenario in SCENARIOS]


@pytest.mark.slow
def test_it_plays_pauses_and_ends_on_the_outcome(page):
    page.get_by_label("Speed").select_option("2")
    page.get_by_role("button", name="Play").click()
    page.clock.run_for(5_000)
    page.get_by_role("button", name="Pause").click()
    paused = position(page)
    page.clock.run_for(1_000)
    assert 9.5 < paused == position(page) < 60
    assert page.locator("#outcome").is_hidden()
    page.get_by_label("Seek").press("End")
    assert "PERSISTED WITHOUT APPROVAL" in page.inner_text("#outcome")
    assert page.locator("#durable").get_by_text("Written without consent").count() == 2
    assert page.evaluate("document.documentElement.scrollWidth") <= 340


@pytest.mark.slow
def test_by_keyboard_a_change_recomputes_and_rewinds(page):
    page.get_by_role("button", name="Next event").press("Enter")
    assert position(page) > 0
    assert "Spanish" in page.inner_text("#working")
    page.get_by_label("Automatic").focus()
    for key in ("ArrowRight", "Tab", "Space"):
        page.keyboard.press(key)
    assert (position(page), page.inner_text("#preview-verdict")) == (0, "RECALLED WITH CONSENT")
    page.get_by_label("Days later").fill("45")
    assert page.inner_text("#preview-verdict") == "EXPIRED BEFORE REUSE"
    assert "After 45 days" in page.inner_text("#trace")
    page.get_by_label("Retention").fill("0")
    assert "from 1 to 365" in page.inner_text("#problem")


@pytest.mark.slow
def test_nothing_plays_while_a_period_is_out_of_range(page):
    page.get_by_label("Days later").fill("1000")
    page.get_by_label("Never").check()
    assert page.get_by_role("button", name="Play").is_disabled()
    assert "PERSISTED" not in page.inner_text("#preview")
    page.get_by_label("Days later").fill("10")
    assert page.get_by_role("button", name="Play").is_enabled()
    assert page.inner_text("#preview-verdict") == "NOT RETAINED"


@pytest.mark.slow
def test_the_board_says_whose_session_it_is_and_what_is_left(page):
    assert page.text_content("#whose") == "Ana's session"
    page.get_by_label("Other").check()
    page.get_by_label("Seek").press("End")
    assert page.text_content("#whose") == "Ben's session"
    assert page.locator("#session").get_by_text("Leaked from Ana to Ben").count() == 2
    page.get_by_label("Days later").fill("45")
    page.get_by_label("Seek").press("End")
    assert (page.inner_text("#stored"), page.inner_text("#left")) == ("2", "0")


@pytest.mark.slow
@pytest.mark.parametrize("button", ["Play", "Next event"])
def test_on_a_phone_playing_brings_the_board_into_view(page, button):
    page.evaluate("document.getElementById('play').scrollIntoView(false)")
    page.get_by_role("button", name=button).click()
    board = page.locator("#board").bounding_box()
    assert 0 <= board["y"] <= 700 - board["height"]
