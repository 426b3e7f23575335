"""The graphics devices that onnxruntime's WebGPU plugin can use, and steering it to one of them.

The plugin takes no device number. It picks by kind, so the loader is asked to hide the others.
"""

import platform
import sys
from collections.abc import Sequence
from importlib.util import find_spec

from pagelift._hardware import Device, DeviceKind
from pagelift_engine.devices import vulkan
from pagelift_engine.devices.messages import DeviceError, DeviceList

PROVIDER = "WebGpuExecutionProvider"
_FASTEST_FIRST: tuple[DeviceKind, ...] = ("discrete", "integrated", "virtual", "other", "software")


def survey() -> DeviceList:
    if not find_spec("onnxruntime_ep_webgpu"):
        return DeviceList(obstacle="the onnxruntime-ep-webgpu package is not installed")
    if sys.platform == "darwin":  # it has no Vulkan; the plugin uses the system's own device
        driver = f"macOS {platform.mac_ver()[0]}"
        metal = Device(number=0, name="Apple GPU", kind="integrated", api="Metal", driver=driver)
        return DeviceList((metal,))
    return DeviceList(tuple(vulkan.devices()))


def by_promise(devices: Sequence[Device]) -> list[Device]:
    return sorted(devices, key=lambda device: _FASTEST_FIRST.index(device.kind))


def environment_for(device: Device) -> dict[str, str]:
    """Each loader knows some of these."""
    vendor, product = f"{device.vendor_id:#x}", f"{device.product_id:#x}"
    return {
        "VK_LOADER_VENDOR_ID_FILTER": vendor,
        "VK_LOADER_DEVICE_ID_FILTER": product,
        "VK_LOADER_DEVICE_SELECT": f"{vendor}:{product}",
        "MESA_VK_DEVICE_SELECT": f"{vendor}:{product}!",
        # Or the plugin offers nothing where it does not itself recognise a GPU.
        "ORT_WEBGPU_EP_ALLOW_SOFTWARE_ADAPTER": "1",
    }


def options_for(device: Device, visible: Sequence[Device]) -> dict[str, str]:
    """Raises DeviceError if the plugin would take another of the devices that it can still see."""
    is_frugal = device.kind == "integrated"
    taken, *_ = [d for d in visible if is_frugal and d.kind == "integrated"] or by_promise(visible)
    if (taken.vendor_id, taken.product_id) != (device.vendor_id, device.product_id):
        raise DeviceError(f"this Vulkan loader cannot prefer it to {taken.name}")
    return {
        "powerPreference": "low-power" if is_frugal else "high-performance",
        # Buffers are kept in classes of size, so that all the models share them.
        "storageBufferCacheMode": "bucket",
        **({"dawnBackendType": "Vulkan"} if sys.platform != "darwin" else {}),
    }
