"""Which runtime and precision read: trials, their cache, and falling back."""
