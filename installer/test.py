"""Set everything up, then run the tests. Arguments go to pytest."""

import sys

import environment
import trial_models

if __name__ == "__main__":
    environment.install_packages("test")
    if not environment.install_qt_libraries():
        sys.exit(1)
    trial_models.unpack()
    sys.exit(environment.python("-m", "pytest", *sys.argv[1:], cwd=environment.ROOT))
