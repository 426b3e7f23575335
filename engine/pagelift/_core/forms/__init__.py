"""Reading filled-in forms by a template."""
