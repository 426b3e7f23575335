"""The ranges that the models' layers need to run in INT8."""
