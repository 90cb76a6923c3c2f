"""The original's numbers, bit for bit. An integer is an int, a single a float, a double the int value * 2**184."""
