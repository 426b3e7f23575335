"""Set everything up, then run the tests. Arguments go to pytest."""

import shutil
import sys

import environment
import trial_models

_PDF_CHECKERS = {"pdftotext": "poppler-utils", "qpdf": "qpdf"}

if __name__ == "__main__":
    environment.install_packages("test")
    if not environment.install_qt_libraries():
        sys.exit(1)
    if lacking := [package for tool, package in _PDF_CHECKERS.items() if not shutil.which(tool)]:
        environment.apt_install(lacking)  # without them some tests skip, or fail in CI
    trial_models.unpack()
    sys.exit(environment.python("-m", "pytest", *sys.argv[1:], cwd=environment.ROOT))
