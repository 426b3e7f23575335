"""Getting back to documents: the last session, recent files, and searching what is stored."""
