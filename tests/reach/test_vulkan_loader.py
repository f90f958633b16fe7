"""How the Vulkan loader finds our layer, and where it puts it among others."""
import json
import re
import shutil
import sysconfig

import pytest

from harness import BUILD, HELPERS, SHIM, values

ONLY, FIRST = "VK_IMPLICIT_LAYER_PATH", "VK_ADD_IMPLICIT_LAYER_PATH"
MANIFESTS = sorted(map(str, (BUILD / "share/vulkan/implicit_layer.d").glob("*.json")), key=len)
GAMESCOPE = "VK_LAYER_FROG_gamescope_wsi_x86_64"
HARMLESS_LAYER = (f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/"
                  "libVkLayer_MESA_device_select.so")


def environment_of_a_child(box, bare, env):
    words = ["sh", "-c", "sh -c env"]
    done = box.preloaded(*words, env=env, fps=60) if bare else box.tickwarp(*words, env=env)
    return dict(re.findall(r"^(VK_\w+)=(.*)$", done.stdout, re.M))


@pytest.mark.parametrize("bare", [False, True])
@pytest.mark.parametrize("env, variable, theirs", [
    ({ONLY: "/a:/b"}, ONLY, ["/a", "/b"]), ({ONLY: ""}, ONLY, []),
    ({ONLY: "/a", "ENABLE_GAMESCOPE_WSI": "1"}, ONLY, ["/a"]),
    ({"ENABLE_GAMESCOPE_WSI": "1"}, FIRST, []),
    ({FIRST: "/a", "ENABLE_GAMESCOPE_WSI": "1"}, FIRST, ["/a"])])
def test_our_manifests_lead_the_loaders_path_once(box, bare, env, variable, theirs):
    assert environment_of_a_child(box, bare, env)[variable].split(":") == MANIFESTS + theirs


def test_the_loaders_paths_are_not_set_without_need(box):
    assert not {ONLY, FIRST} & set(environment_of_a_child(box, False, {}))


def test_vkcube_is_hooked_though_the_layer_path_is_set(box, display):
    done = box.tickwarp("vkcube", "--c", 5, env={"DISPLAY": display, ONLY: str(box.path)})
    assert "5 frames" in done.stderr


def test_doctor_knows_the_loaders_variables(box):
    assert f"adds to {ONLY}" in box.tickwarp("doctor", env={ONLY: "/a"}).stdout
    for patterns in "~implicit~", "*mesa*,*tickwarp*":
        env = {"VK_LOADER_LAYERS_DISABLE": patterns}
        assert "VK_LOADER_LAYERS_DISABLE" in box.tickwarp("doctor", env=env, status=1).stdout
        box.tickwarp("doctor", env={**env, "VK_LOADER_LAYERS_ALLOW": "*TICKWARP*"})
    box.tickwarp("doctor", env={"VK_LOADER_LAYERS_DISABLE": "~explicit~,*mesa*"})


@pytest.mark.parametrize("data_dirs", ["{box}:/usr/share", "{ours}:{box}:/usr/share"])
def test_vsync_comes_before_gamescopes_layer_or_says_that_it_cannot(box, display, data_dirs):
    """A harmless layer of Mesa's stands in for gamescope's, under its name."""
    stand_in = box.path / "libVkLayer_FROG_gamescope_wsi_x86_64.so"
    shutil.copy(HARMLESS_LAYER, stand_in)
    (box.path / "vulkan/implicit_layer.d").mkdir(parents=True)
    (box.path / "vulkan/implicit_layer.d/gamescope.json").write_text(json.dumps({
        "file_format_version": "1.1.0",
        "layer": {"name": GAMESCOPE, "type": "GLOBAL", "library_path": str(stand_in),
                  "api_version": "1.3.221", "implementation_version": "1", "description": "",
                  "enable_environment": {"ENABLE_GAMESCOPE_WSI": "1"},
                  "disable_environment": {"DISABLE_GAMESCOPE_WSI": "1"}}}))
    env = {"DISPLAY": display, "ENABLE_GAMESCOPE_WSI": "1", "VK_LOADER_DEBUG": "layer",
           "XDG_DATA_DIRS": data_dirs.format(box=box.path, ours=BUILD / "share")}
    said = box.tickwarp("--vsync", "off", "vkcube", "--c", 5, env=env).stderr
    layers = re.findall(r"LAYER: +(VK_LAYER_\w+)\n", said.split("vkCreateInstance layer call")[1])
    is_below = layers.index(GAMESCOPE) < layers.index("VK_LAYER_TICKWARP_pacing_64")
    version = re.search(r"Instance Version: (\d+)\.(\d+)\.(\d+)",
                        box.run("vulkaninfo", "--summary", env={"DISPLAY": display}).stdout)
    loader_is_old = tuple(map(int, version.groups())) < (1, 3, 296)
    assert is_below == (loader_is_old and data_dirs.startswith("{box}"))
    assert ("gamescope's Vulkan layer comes before" in said) == is_below
    assert "5 frames" in said


@pytest.mark.parametrize("name, is_real", [
    ("steamoverlayvulkanlayer.so", True), ("libVkLayer_steam_fossilize.so", True),
    ("libVkLayer_FROG_gamescope_wsi_x86_64.so", True), ("libvkbasalt.so", True),
    ("libengine.so", False)])
def test_other_layers_keep_real_time(box, name, is_real):
    layer = shutil.copy(HELPERS / "libclock-lead.so", box.path / name)
    script = f"sleep 20; LD_PRELOAD={SHIM}:{layer} /bin/true"
    lead_ns = values(box.preloaded("sh", "-c", script, speed=100).stdout)["lead_ns"]
    assert (lead_ns < 10e9) == is_real
