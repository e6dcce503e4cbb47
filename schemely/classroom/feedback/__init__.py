"""A page for each student, and an index for the teacher."""
