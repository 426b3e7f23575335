"""All that is particular to granite-docling: its graphs, its prompt and its tags."""
