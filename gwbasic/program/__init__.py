"""A stored program. The tokenised line is the truth: text is tokenised on the way in, and listed on the way out."""
