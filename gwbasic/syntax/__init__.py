"""From a tokenised line to the trees of its statements."""
