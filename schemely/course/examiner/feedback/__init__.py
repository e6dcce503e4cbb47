"""What to tell a student once the examiner has found a fault."""
