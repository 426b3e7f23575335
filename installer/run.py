"""Set everything up, then start Pagelift. Arguments go to `pagelift`."""

import sys

import environment

if __name__ == "__main__":
    environment.install_packages()
    if environment.has_display():
        environment.install_qt_libraries()
    sys.exit(environment.python("-P", "-m", "pagelift_app", *sys.argv[1:]))
