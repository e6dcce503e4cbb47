"""The pruning exercise: explicit game trees, searched, shown and marked."""
