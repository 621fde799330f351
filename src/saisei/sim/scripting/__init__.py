"""Tasks, what they wait for, and the pools that own them."""
