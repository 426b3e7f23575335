"""What makes and trains Pagelift's models. None of it is shipped."""
