"""What the course adds to Scheme: its games, its examiner and its assignments."""
