"""Install what the device tests need on a Linux machine without a GPU. Without it they skip.

That is Mesa's software Vulkan driver from conda-forge, because onnxruntime's plugin rejects the
older one in Debian 12, and Intel's build of onnxruntime with OpenVINO from PyPI, because its
plugin accepts only Intel processors. Both stay apart from Pagelift's own packages.
"""

import shutil
import subprocess
import sys

import environment

_LAVAPIPE = environment.VENV / "lavapipe"
_OPENVINO = environment.VENV / "openvino"


def install_lavapipe() -> None:
    if any(_LAVAPIPE.glob("share/vulkan/icd.d/*.json")):
        return
    if not (micromamba := shutil.which("micromamba")):
        sys.exit("This needs micromamba: https://mamba.readthedocs.io/")
    environment.say(f"Installing mesa-lavapipe from conda-forge into {_LAVAPIPE}.")
    options = "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"
    packages = "mesa-lavapipe>=26.2", "libvulkan-loader"
    if subprocess.run(
        [micromamba, "create", *options, "--prefix", _LAVAPIPE, *packages]
    ).returncode:
        sys.exit("The driver could not be installed; micromamba says why above.")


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
