"""Names the likely cause of a fault, where experiments bear one out.

Each cause predicts what a search does. It is named only if the prediction holds on the example that
the student is shown, and on every game of a set that tells it from a right search and from the
other causes. Otherwise the student gets the facts alone.
"""
