"""The parts that documents are made of. Each returns Typst code, and varies by chance."""
