"""The procedures written in Python, by topic. `index.py` finds them."""
