"""The coin strip. Its rules and dialogue are in prelude/course/coin.scm."""
