"""Small pieces of interface that know nothing of the open documents."""
