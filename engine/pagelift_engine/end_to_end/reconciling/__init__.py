"""From a transcript to blocks: words placed by the draft or the ink, and checked against them."""
