"""The graphs that really run, derived on this machine from the publisher's."""
