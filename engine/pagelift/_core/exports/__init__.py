"""One module for each format. Each turns a document into bytes and touches no file."""
