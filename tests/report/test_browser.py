"""The report's page in Chromium. Screenshots are left in each test's directory."""
import re

import pytest

import logs

# The quick suite has no selenium, so only the functions that need it import it.
pytestmark = pytest.mark.long


def show(box, browser, *names):
    box.tickwarp("report", "--html", "page.html", *names)
    browser.get((box.path / "page.html").as_uri())


def text_of(browser, selector):
    return [node.get_attribute("textContent") for node in
            browser.find_elements("css selector", selector)]


def seconds_shown(browser):
    marks = [float(text[:-2]) for text in text_of(browser, "#time text") if text.endswith(" s")]
    return min(marks), max(marks)


def test_hover_zoom_and_overlay(box, browser):
    from selenium.webdriver import ActionChains

    times = logs.frametimes(200000, spikes=[(100000, 333)])
    show(box, browser, logs.write(box, logs.tickwarp(
        times, lambda i, ms: (ms, 2, ms - 3, 1, 60 if i < 50000 else 75, 1))),
        logs.write(box, logs.mangohud(logs.frametimes(9000, 2)), "<i>b.csv"))
    assert len(text_of(browser, "#time .line")) == len(text_of(browser, "#curve .line")) == 2
    assert text_of(browser, ".setting") == ["cap 60", "cap 75"]
    assert "<i>b.csv" in text_of(browser, ".run")[1]

    ring = browser.find_element("css selector", "#time circle")
    ActionChains(browser).move_to_element(ring).perform()
    assert "333 ms, 3.003 FPS, stutter (cap 75)" in text_of(browser, "#time .tip")[0]
    ActionChains(browser).move_by_offset(-20, 50).click_and_hold().move_by_offset(
        40, 0).release().perform()
    first, last = seconds_shown(browser)
    assert 1580 < first < sum(times[:100001]) / 1000 < last < 1760
    browser.find_element("css selector", "[data-at]").click()
    first, last = seconds_shown(browser)
    assert last - first < 4 and "Thinned" in text_of(browser, "#caption")[0]
    browser.find_element("id", "all").click()
    assert seconds_shown(browser)[0] == 0

    for chart, pattern in [("curve", r"% of frames take at most.*A [\d.]+ ms"),
                           ("histogram", r"to [\d.]+ ms.*B \d+ frames")]:
        ActionChains(browser).move_to_element(browser.find_element("id", chart)).perform()
        assert re.search(pattern, text_of(browser, f"#{chart} .tip")[0])
    for count, checkbox in enumerate(browser.find_elements("css selector", ".run input")):
        checkbox.click()
        assert len(text_of(browser, "#histogram .area")) == 1 - count


def test_a_pause_is_a_band_with_no_line_across_it(box, browser):
    from selenium.webdriver import ActionChains

    frames = [(1, 10, False)] * 100
    show(box, browser, logs.write(box, logs.tickwarp_windows([*frames, (1, 3000, True), *frames])))
    assert len(text_of(browser, "#time .line")) == 2 and "paused" in text_of(browser, "#time text")
    band = browser.find_element("css selector", "#time .pause")
    assert band.rect["width"] / browser.find_element("id", "time").rect["width"] == pytest.approx(
        0.56, abs=0.03)
    ActionChains(browser).move_to_element(band).perform()
    assert "A paused for 3 s" in text_of(browser, "#time .tip")[0]


def test_animation_error_follows_the_zoom_and_leaves_gaps(box, browser):
    from selenium.webdriver import ActionChains

    errors = [2, -2] * 200 + [0] * 100 + [0.5, -0.5] * 200
    show(box, browser, logs.write(box, logs.tickwarp(
        [10] * 900, lambda i, ms: (ms + errors[i], 2, 7, 1, 100, 1))),
        logs.write(box, logs.tickwarp([10] * 900), "old.csv"))
    assert len(text_of(browser, "#animation .line")) == 2
    assert "B's animation error is unknown" in text_of(browser, "body")[0]
    chart = browser.find_element("id", "animation")
    ActionChains(browser).move_to_element_with_offset(chart, -200, 0).perform()
    assert re.search(r"A moved 2 ms too (far|little)$", text_of(browser, "#animation .tip")[0])
    browser.find_element("id", "in").click()
    marks = [[text for text in text_of(browser, f"#{name} text") if text.endswith(" s")]
             for name in ("time", "animation")]
    assert marks[0] == marks[1] and marks[0][0] != "0 s"


@pytest.mark.parametrize("times", [[16], [16] * 5, [1e-6, 1e9]])
def test_light_and_dark_with_odd_runs(box, browser, times):
    colours = set()
    for scheme in ("light", "dark"):
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        show(box, browser, logs.write(box, logs.tickwarp(times)))
        colours.add(browser.find_element("tag name", "body").value_of_css_property("color"))
        assert not re.search("NaN|Infinity", "".join(
            chart.get_attribute("innerHTML") for chart in
            browser.find_elements("css selector", ".chart")))
        browser.save_screenshot(str(box.path / f"{scheme}.png"))
    assert len(colours) == 2
