"""The fifth stage: size, weight, slant, face and colour, measured on the page."""
