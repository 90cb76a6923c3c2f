"""From typed operations to Python functions. A program's text reaches them only as constants."""
