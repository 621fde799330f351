"""`@script`: generators that can be saved, and resumed after a patch."""
