"""probe --input, on a game whose physics are known."""
import pytest

from harness import HOPPER, wait_until

JUMP = "0.5 key space down\n0.6 key space up\n1.6 end\n"
# The times lie on no rate's frames, and one tap is shorter than any frame.
RUN_AND_JUMP = """
0.513 key Right down
0.871 key space down
0.872 key space up
1.234 key Right up
1.411 key Left down
1.459 key Left up
1.7 button 1 down
1.71 button 1 up
2.6 end
"""
SHOT = "0.5 button 1 down\n0.6 button 1 up\n1.6 end\n"


def probe(box, display, script, shape, *options, **more):
    (box.path / "script").write_text(script)
    return box.probe(display, "--input", "script", "--seconds", 1, "--rates", "20,30,60,240",
                     *options, HOPPER, *shape.split(), **more)


def outcomes(result):
    return {rate["fps"]: rate["physics"] for rate in result["rates"]}


@pytest.mark.parametrize("shape", ["tick=exact", "tick=exact late=1 fps=0", "tick=fixed drift=300",
                                   "tick=blended fps=30", "counter=1 sparks=1 drift=30"])
def test_exact_physics_are_not_accused(box, display, shape):
    result = probe(box, display, RUN_AND_JUMP, shape, "--expect", "same")
    assert (result["physics"], result["physics_from_s"]) == ("same", None)
    assert [outcomes(result)[fps] for fps in (20, 240)] == ["same", "same"]


def test_a_scene_that_moves_only_with_input_gets_a_verdict(box, display):
    result = probe(box, display, JUMP, "tick=exact")
    assert result["verdict"] == "time-based" and "--fps 240" in result["suggest"]


@pytest.mark.parametrize("shape", ["drift=30", "drift=30 counter=1 sparks=1 late=1"])
def test_a_jump_whose_height_follows_the_rate_differs(box, display, shape):
    result = probe(box, display, JUMP, f"tick=euler {shape}")
    assert outcomes(result) == {20: "differs", 30: "differs", 60: None, 240: "differs"}
    assert result["physics"] == "differs" and 0.5 < result["physics_from_s"] < 0.95
    assert result["verdict"] == "time-based" and result["suggest"].startswith("tickwarp --fps 60 ")
    assert 0 < result["rates"][0]["physics_share"] < 0.02
    assert result["rates"][0]["physics_pixels"] > result["rates"][3]["physics_pixels"] > 2


def test_a_bullet_through_a_wall_differs_only_where_it_passes(box, display):
    result = probe(box, display, SHOT, "wall=sampled drift=300")
    assert outcomes(result) == {20: "differs", 30: "same", 60: None, 240: "same"}
    assert "--fps 240" in result["suggest"]


def test_a_frame_locked_game_differs_and_fails_the_expectation(box, display):
    result = probe(box, display, JUMP, "tick=locked drift=30", "--expect", "same", status=1)
    assert (result["verdict"], result["physics"]) == ("frame-locked", "differs")


@pytest.mark.parametrize("shape", ["chaos=1", "chaos=3"])
def test_a_game_that_does_not_repeat_itself_gets_no_finding(box, display, shape):
    """The third run with input is the first control, which may repeat the reference by luck."""
    result = probe(box, display, JUMP, shape, "--expect", "same", status=1)
    assert result["physics"] is None and "does not repeat" in result["physics_reason"]


def test_input_that_moves_nothing_gets_no_finding(box, display):
    result = probe(box, display, "0.5 key x down\n1 end\n", "tick=euler")
    assert result["physics"] is None and "Nothing moved" in result["physics_reason"]


@pytest.mark.long
def test_a_scene_may_have_more_frames_than_the_film(box, display):
    script = "0.5 key x down\n55 key space down\n56 end\n"
    result = probe(box, display, script, "tick=euler", "--rates", 20)
    assert result["physics"] == "differs" and 55 < result["physics_from_s"] < 55.5


def test_without_a_script_there_is_no_finding(box, display):
    result = box.probe(display, "--seconds", 1, "--rates", 20, HOPPER, "drift=30")
    assert (result["physics"], result["physics_from_s"]) == (None, None)


@pytest.mark.parametrize("script, options, words", [
    ("1 kye a down", [], "line 1: 'kye' is not known; did you mean key?"),
    ("1 key a down\n700 key a up", [], "up to 600 s"),
    ("1 key a down", ["--skip", 5], "no input to compare after"),
])
def test_a_script_that_cannot_be_used_is_refused_at_once(box, script, options, words):
    (box.path / "script").write_text(script)
    done = box.tickwarp("probe", "--input", "script", *options, "touch", "ran", status=2)
    assert words in done.stderr and not (box.path / "ran").exists()


@pytest.mark.parametrize("options, words", [(["--expect", "same", "true"], "needs --input"),
                                            (["--live", "--input", "x"], "does not go with")])
def test_options_that_do_not_go_together_are_refused(box, options, words):
    assert words in box.tickwarp("probe", *options, status=2).stderr


@pytest.mark.parametrize("shape", ["hz=30", "hz=35 late=1"])
def test_a_slow_tick_is_not_accused_of_where_the_input_falls(box, display, shape):
    holds = "".join(f"{down} key Right down\n{up} key Right up\n"
                    for down, up in [(0.5, 1.0), (1.2, 1.3), (1.5, 1.8)])
    assert probe(box, display, holds + "2.2 end", f"tick=fixed {shape}")["physics"] == "same"


def test_a_crash_at_one_rate_is_a_difference(box, display):
    result = probe(box, display, JUMP, "crash=40 drift=30")
    assert outcomes(result) == {20: "differs", 30: "same", 60: None, 240: "same"}
    assert result["verdict"] == "time-based" and 0.4 < result["physics_from_s"] < 0.7


@pytest.mark.long
def test_the_page_plays_the_runs_side_by_side_and_can_be_scrubbed(box, display, browser):
    def shown():
        return [image.get_attribute("alt")
                for image in browser.find_elements("css selector", ".stills img:not([hidden])")]

    probe(box, display, JUMP, "tick=euler", "--html", "page.html")
    browser.get((box.path / "page.html").as_uri())
    moment = browser.find_element("css selector", "#player output")
    first = moment.text
    wait_until(lambda: moment.text != first)
    browser.find_element("css selector", "#player input").send_keys("\ue011", "\ue014" * 9)
    assert browser.find_element("css selector", "#player button").text == "Play"
    assert shown() == [f"{fps} FPS, at {moment.text}" for fps in (20, 60, 240)]
    assert 0.8 < float(moment.text.split()[0]) < 1
    assert all(reel.size["width"] > 320 for reel in browser.find_elements("class name", "stills"))
