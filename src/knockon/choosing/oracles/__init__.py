"""What a choice reaches, under each kind of model. factory.py gives the best oracle for a problem."""
