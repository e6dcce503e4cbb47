"""What is said beside MIT's messages: reports, hints and help."""
