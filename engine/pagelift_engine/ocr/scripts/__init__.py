"""Reading the scripts that PP-OCRv6 lacks, with a second kind of recogniser."""
