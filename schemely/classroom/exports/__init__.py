"""From a course system's export to one hand-in for each student, and back to its gradebook."""
