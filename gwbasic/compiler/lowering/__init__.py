"""From a statement's tree to typed operations. Nothing here knows of Python code."""
