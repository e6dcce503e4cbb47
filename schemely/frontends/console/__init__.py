"""What users see: MIT's console protocol, the terminal REPL, and error reports."""
