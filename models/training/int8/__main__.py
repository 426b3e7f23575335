"""Measure the ranges anew, for the models that are named or for all."""

import sys

from training.int8.calibration import CONVOLUTIONS, calibrate

for name in sys.argv[1:] or CONVOLUTIONS:
    calibrate(name)
