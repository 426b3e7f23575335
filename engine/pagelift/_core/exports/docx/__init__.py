"""Word documents: `writer` follows the original's look, `plain` keeps only its structure."""
