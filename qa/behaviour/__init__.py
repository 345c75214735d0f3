"""Reading-comprehension tests made from templates, one linguistic phenomenon at a time."""
