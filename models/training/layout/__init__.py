"""Training the two networks of layout: one for blocks, and one for grids."""
