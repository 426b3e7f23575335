"""Corrections, each a pure function from page to page.

Words, lines, blocks and tables are named by their index in the page's property of that name.
"""
