"""Finding tables and their grids, from ruling lines first and from white space second."""
