"""Run a developer's script without its set-up, which would install packages.

run_script.py run|parse|load SCRIPT|MODULE [ARGUMENT...]

`parse` ends once the script has parsed its arguments, and `load` only imports it. A copy of
`installer` in the current folder takes the place of the checkout's.
"""

import argparse
import runpy
import sys
from pathlib import Path
from unittest import mock

_TRAINING_LIBRARIES = (
    *("torch", "torch.nn", "torch.nn.utils.rnn", "torch.optim"),
    *("sklearn.neural_network", "sklearn.preprocessing"),
)


def skip_set_up():
    copy = Path("installer").absolute()
    sys.path.append(str(copy if copy.exists() else Path(__file__).parents[2] / "installer"))
    import environment
    import trial_models

    environment.PYTHON = Path(sys.executable)
    for name in ("install_packages", "install_qt_libraries", "apt_install"):
        setattr(environment, name, lambda *_: True)
    trial_models.unpack = trial_models.unpack_languages = lambda: None


def stop_after_parsing():
    def stopping(parse):
        def parse_and_stop(*arguments):
            parse(*arguments)
            sys.exit(0)

        return parse_and_stop

    for name in ("parse_args", "parse_intermixed_args"):
        setattr(argparse.ArgumentParser, name, stopping(getattr(argparse.ArgumentParser, name)))


def stand_in_for_training_libraries():
    """Let the training scripts be imported: the tests' environment has no torch."""
    library = mock.MagicMock(Tensor=type("Tensor", (), {}))
    library.nn = library
    library.Module = type("Module", (), {})
    sys.modules.update(dict.fromkeys(_TRAINING_LIBRARIES, library))


if __name__ == "__main__":
    _, mode, *sys.argv = sys.argv
    target, name = sys.argv[0], "loaded" if mode == "load" else "__main__"
    skip_set_up()
    if mode == "parse":
        stop_after_parsing()
        stand_in_for_training_libraries()
    if target.endswith(".py"):
        sys.path.insert(0, str(Path(target).parent))
        runpy.run_path(target, run_name=name)
    else:
        runpy.run_module(target, run_name=name, alter_sys=True)
    if mode == "parse":
        sys.exit(f"{target} has no parser of arguments.")
