"""How each word and cell looks, measured on the scan once the page is laid out."""
