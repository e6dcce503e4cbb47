"""Characters, strings and symbols."""
