"""Characters that the recognisers lack or confuse, told by their ink or by the rules of a code."""
