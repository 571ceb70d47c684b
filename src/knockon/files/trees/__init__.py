"""Files of trees, and of the arrivals or marks on them."""
