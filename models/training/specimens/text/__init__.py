"""What the specimens say: words, names, numbers and dates, all drawn from a seed."""
