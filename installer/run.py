"""Set everything up, then start Pagelift. Arguments go to `pagelift`."""

import sys

import environment

_MODELS_UNAVAILABLE = 3

if __name__ == "__main__":
    environment.install_packages()
    if environment.has_display():
        environment.install_qt_libraries()
    status = environment.python("-P", "-m", "pagelift_app", *sys.argv[1:])
    if status == _MODELS_UNAVAILABLE and not sys.argv[1:]:
        environment.say(
            "To try Pagelift where only PyPI answers: python3 installer/trial_models.py"
        )
    sys.exit(status)
