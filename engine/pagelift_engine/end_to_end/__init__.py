"""The end-to-end reader: one vision-language model from pixels to text, tables and formulas."""
