"""Fitting the model that says how likely a recognised word is to be wrong."""
