"""From text to the core language: the reader and the hygienic expander."""
