"""What knows no Scheme: the cache, generator recursion, weak tables, files and terminals."""
