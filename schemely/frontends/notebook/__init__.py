"""The Jupyter kernel. It needs ipykernel, which the extra `jupyter` installs."""
