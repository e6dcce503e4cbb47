"""From the core language to Python functions: analyse, lower, emit."""
