"""What the front ends and the engine share. Nothing here is public."""
