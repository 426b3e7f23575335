"""Photographed paper, which is curled, folded and unevenly lit, made like a scan."""
