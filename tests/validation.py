"""Khronos's Vulkan validation layer, with its checks of synchronization."""
import re

VALIDATED = {
    "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation", "VK_LOADER_DEBUG": "layer",
    "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT:"
                        "VALIDATION_CHECK_ENABLE_SYNCHRONIZATION_VALIDATION_QUEUE_SUBMIT"}


def is_below_ours(said):
    """Whether the loader has put it where it sees our layer's calls."""
    stack = said.split("vkCreateDevice layer callstack")[1]
    layers = re.findall(r"LAYER: +(VK_LAYER_\w+)\n", stack)
    return layers.index("VK_LAYER_TICKWARP_pacing_64") < layers.index("VK_LAYER_KHRONOS_validation")


def complaints(text):
    return re.findall(r"(?:VUID|SYNC|UNASSIGNED)-[\w-]+", text)
