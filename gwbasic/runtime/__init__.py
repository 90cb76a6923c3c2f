"""What a running program is made of: variables, the control stack, DATA, error and event traps."""
