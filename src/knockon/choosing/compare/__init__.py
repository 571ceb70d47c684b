"""Setting knockon's choice beside other strategies, for each budget."""
