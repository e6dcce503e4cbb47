"""The protocols of editors that are set up for MIT Scheme."""
