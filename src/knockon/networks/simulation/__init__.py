"""Many runs of a model, their tally, and intervals for their means."""
