"""Trees become typed operations (`lowering`), and those become Python (`python`)."""
