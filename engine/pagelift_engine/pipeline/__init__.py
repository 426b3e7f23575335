"""PP-OCRv6: find the lines, set the page upright, read each line."""
