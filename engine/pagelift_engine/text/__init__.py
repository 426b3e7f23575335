"""What the stages hand on: readings, words with their evidence, and a page's text."""
