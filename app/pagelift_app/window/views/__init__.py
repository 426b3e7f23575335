"""What shows a document: its pages, the scan, the text and the tables."""
