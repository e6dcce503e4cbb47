"""What is said beside MIT's messages: reports, hints, help and lint."""
