"""Reading and exporting from Python. The signatures here are public: add, but never change."""
