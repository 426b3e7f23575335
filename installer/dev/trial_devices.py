"""Install what the device tests need on a Linux machine without a GPU. Without it they skip.

That is Mesa's software Vulkan driver from conda-forge, because onnxruntime's plugin rejects the
older one in Debian 12, and Intel's build of onnxruntime with OpenVINO from PyPI, because its
plugin accepts only Intel processors. Both stay apart from Pagelift's own packages.
"""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))
import environment

_LAVAPIPE = environment.VENV / "lavapipe"
_OPENVINO = environment.VENV / "openvino"


def install_lavapipe() -> None:
    if not any(_LAVAPIPE.glob("share/vulkan/icd.d/*.json")):
        environment.conda_install(_LAVAPIPE, "mesa-lavapipe>=26.2", "libvulkan-loader")


def install_openvino() -> None:
    if _OPENVINO.exists():
        return
    environment.say(f"Installing onnxruntime-openvino from PyPI into {_OPENVINO}.")
    options = "-q", "--no-deps", "--target", str(_OPENVINO)
    if environment.python("-m", "pip", "install", *options, "onnxruntime-openvino==1.24.1"):
        sys.exit("The provider could not be installed; pip says why above.")


if __name__ == "__main__":
    environment.install_packages()
    install_lavapipe()
    install_openvino()
